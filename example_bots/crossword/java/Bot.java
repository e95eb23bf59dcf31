// A crossword bot. Its strategy is worth() and move(); the rest finds the plays and speaks the protocol.
// Print your own notes to System.err: they go to the bot's log.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

public class Bot {
    static final Map<Character, Integer> KEEP =
            Map.of('?', 20, 'S', 7, 'E', 2, 'R', 1, 'U', -4, 'V', -5, 'W', -3, 'Q', -12);

    final int[] values = new int[128];
    final Node root = new Node(' ');
    String[] premiums;
    int bonus;

    record Play(String notation, int score, String leave) { }

    /** What the tiles that a play keeps are worth, in points. A second copy of a letter gets in the way. */
    static int worth(String leave) {
        int sum = 0;
        for (int place = 0; place < leave.length(); place++) {
            char tile = leave.charAt(place);
            sum += KEEP.getOrDefault(tile, 0) - (tile != '?' && leave.indexOf(tile) < place ? 5 : 0);
        }
        return sum;
    }

    /** The best of score and leave together. With an empty bag, only the score counts. */
    String move(String[] rows, String rack, int bag) {
        // A second blank waits a turn: with both, the search takes ten times as long.
        return plays(rows, rack.replace("??", "?")).stream()
                .max(Comparator.comparingInt(play -> play.score + (bag > 0 ? worth(play.leave) : 0)))
                .map(Play::notation)
                .orElse(bag >= 7 ? "exchange " + rack : "pass");
    }

    /** The legal plays. A blank stands only for a letter that the rack has run out of. */
    List<Play> plays(String[] rows, String rack) {
        String[] columns = new String[15];
        Arrays.fill(columns, "");
        for (String row : rows) {
            for (int column = 0; column < 15; column++) columns[column] += row.charAt(column);
        }
        List<Play> found = new ArrayList<>();
        for (int number = 0; number < 15; number++) {
            new Line(rows[number], columns, number, true, rack, found).search();
            new Line(columns[number], rows, number, false, rack, found).search();
        }
        return found;
    }

    /** One row with the columns that cross it, or the reverse: the premiums are the same both ways. */
    class Line {
        final String[] before = new String[15], after = new String[15];
        final String squares, rack;
        final int number;
        final boolean across;
        final List<Play> found;
        int start, firstTouch;

        Line(String line, String[] crossLines, int number, boolean across, String rack, List<Play> found) {
            this.squares = line + ".";
            this.number = number;
            this.across = across;
            this.rack = rack;
            this.found = found;
            for (int at = 0; at < 15; at++) {
                String cross = crossLines[at] + ".";
                before[at] = cross.substring(cross.lastIndexOf('.', number - 1) + 1, number);
                after[at] = cross.substring(number + 1, cross.indexOf('.', number + 1));
            }
        }

        boolean crosses(int at) {
            return !before[at].isEmpty() || !after[at].isEmpty();
        }

        void search() {
            firstTouch = 99;
            for (start = 14; start >= 0; start--) {
                if (crosses(start) || squares.charAt(start) != '.' || (number == 7 && start == 7)) firstTouch = start;
                boolean isInReach = firstTouch <= start + rack.length();
                if (isInReach && (start == 0 || squares.charAt(start - 1) == '.')) extend(root, "", rack, 0, 1, 0);
            }
        }

        void extend(Node node, String word, String left, int points, int factor, int crossPoints) {
            int at = start + word.length(), placed = rack.length() - left.length();
            char old = squares.charAt(at);
            if (old != '.') {
                Node next = node.follow("" + old);
                if (next != null) extend(next, word + old, left, points + values[old], factor, crossPoints);
                return;
            }
            if (node.isWord && placed > 0 && firstTouch < at) {
                String square = across ? (number + 1) + columnName(start) : columnName(number) + (start + 1);
                int score = points * factor + crossPoints + (placed == 7 ? bonus : 0);
                found.add(new Play(square + " " + word, score, left));
            }
            if (at == 15) return;
            char premium = premiums[number].charAt(at);
            int ofLetter = premium == 'd' ? 2 : premium == 't' ? 3 : 1;
            int ofWord = premium == 'D' ? 2 : premium == 'T' ? 3 : 1;
            for (Node next : node.children) {
                char tile = left.indexOf(next.letter) >= 0 ? next.letter : '?';
                int place = left.indexOf(tile);
                if (place < 0 || (crosses(at) && !isWord(before[at] + next.letter + after[at]))) continue;
                char letter = tile == '?' ? Character.toLowerCase(next.letter) : tile;
                int gain = values[tile] * ofLetter;
                int cross = crosses(at) ? (value(before[at] + after[at]) + gain) * ofWord : 0;
                String rest = left.substring(0, place) + left.substring(place + 1);
                extend(next, word + letter, rest, points + gain, factor * ofWord, crossPoints + cross);
            }
        }
    }

    /** The word list is a tree of letters. */
    static class Node {
        final char letter;
        final List<Node> children = new ArrayList<>(1);
        boolean isWord;

        Node(char letter) {
            this.letter = letter;
        }

        Node follow(String letters) {
            if (letters.isEmpty()) return this;
            for (Node child : children) {
                if (child.letter == Character.toUpperCase(letters.charAt(0))) return child.follow(letters.substring(1));
            }
            return null;
        }
    }

    /** The list is sorted, so a word can share only the newest branch. */
    void readWords(Path file) throws IOException {
        for (String word : Files.readAllLines(file)) {
            Node node = root;
            for (char letter : word.toCharArray()) {
                List<Node> next = node.children;
                if (next.isEmpty() || next.get(next.size() - 1).letter != letter) next.add(new Node(letter));
                node = next.get(next.size() - 1);
            }
            node.isWord = true;
        }
        System.gc(); // now, or moving the whole tree would hold up some turn
    }

    boolean isWord(String letters) {
        Node node = root.follow(letters);
        return node != null && node.isWord;
    }

    int value(String letters) {
        return letters.chars().map(letter -> values[letter]).sum();
    }

    static String columnName(int column) {
        return Character.toString('A' + column);
    }

    static void reply(String[] request, String answer) {
        System.out.println(request[0] + " " + request[1] + " " + answer);
        System.out.flush();
    }

    void play(BufferedReader input) throws IOException {
        for (String line; (line = input.readLine()) != null; ) {
            String[] fields = line.split(" ");
            switch (fields[0]) {
                // words <path>
                case "words" -> readWords(Path.of(line.substring("words ".length())));
                // tile <letter> <count> <value>
                case "tile" -> values[fields[1].charAt(0)] = Integer.parseInt(fields[3]);
                // board <rows of premiums>
                case "board" -> premiums = fields[1].split("/");
                // game <seat> <bonus> <seed>
                case "game" -> bonus = Integer.parseInt(fields[2]);
                // ready <id> <ms>
                case "ready" -> reply(fields, "");
                // move <id> <ms> <rows> <rack> <total> <rival's total> <bag> <turns with no tile placed>
                case "move" -> reply(fields, move(fields[3].split("/"), fields[4], Integer.parseInt(fields[7])));
                case "quit" -> System.exit(0);
                default -> { }
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        new Bot().play(new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)));
    }
}
