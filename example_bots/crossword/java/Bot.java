// A crossword bot. Its strategy is worth() and move(); the rest finds the plays and speaks the protocol.
// Print your own notes to System.err: they go to the bot's log.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

public class Bot {
    static final Map<Character, Integer> KEEP =
            Map.of('?', 20, 'S', 7, 'E', 2, 'R', 1, 'U', -4, 'V', -5, 'W', -3, 'Q', -12);

    final int[] values = new int[Character.MAX_VALUE + 1];
    // Here every tile is one character. One of several letters, such as [CH], borrows a Glagolitic letter.
    final Map<String, String> borrowed = new HashMap<>();
    final Node root = new Node(' ');
    final PrintStream output = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    Path wordsFile;
    String[] premiums, premiumsDown;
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
        return plays(rows, rack.replaceAll("[?]+", "?")).stream()
                .max(Comparator.comparingInt(play -> play.score + (bag > 0 ? worth(play.leave) : 0)))
                .map(Play::notation)
                .orElse(bag >= 7 ? "exchange " + rack : "pass");
    }

    /** The legal plays. A blank stands only for a letter that the rack has run out of. */
    List<Play> plays(String[] rows, String rack) {
        String[] columns = columnsOf(rows);
        List<Play> found = new ArrayList<>();
        for (int number = 0; number < rows.length; number++) {
            new Line(rows[number], columns, number, true, rack, found).search();
            new Line(columns[number], rows, number, false, rack, found).search();
        }
        return found;
    }

    static String[] columnsOf(String[] rows) {
        String[] columns = new String[rows.length];
        Arrays.fill(columns, "");
        for (String row : rows) {
            for (int column = 0; column < rows.length; column++) columns[column] += row.charAt(column);
        }
        return columns;
    }

    /** One row with the columns that cross it, or the reverse. */
    class Line {
        final int side = premiums.length;
        final String[] before = new String[side], after = new String[side];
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
            for (int at = 0; at < side; at++) {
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
            for (start = side - 1; start >= 0; start--) {
                boolean isCentre = number == side / 2 && start == side / 2;
                if (crosses(start) || squares.charAt(start) != '.' || isCentre) firstTouch = start;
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
            if (at == side) return;
            char premium = (across ? premiums : premiumsDown)[number].charAt(at);
            int ofLetter = premium == 'd' ? 2 : premium == 't' ? 3 : premium == 'q' ? 4 : 1;
            int ofWord = premium == 'D' ? 2 : premium == 'T' ? 3 : premium == 'Q' ? 4 : 1;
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
    void readWords() throws IOException {
        for (String word : Files.readAllLines(wordsFile)) {
            Node node = root;
            for (char letter : decode(word).toCharArray()) {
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

    void addTile(String form, int points) {
        char letter = form.length() == 1 ? form.charAt(0) : (char) (0x2C00 + borrowed.size() / 2);
        if (form.length() > 1) {
            borrowed.put(form, "" + letter);
            borrowed.put(form.toLowerCase(Locale.ROOT), "" + Character.toLowerCase(letter));
        }
        values[letter] = points;
    }

    String decode(String text) {
        for (var tile : borrowed.entrySet()) text = text.replace(tile.getKey(), tile.getValue());
        return text;
    }

    void reply(String[] request, String answer) {
        for (var tile : borrowed.entrySet()) answer = answer.replace(tile.getValue(), tile.getKey());
        output.println(request[0] + " " + request[1] + " " + answer);
        output.flush();
    }

    void play(BufferedReader input) throws IOException {
        for (String line; (line = input.readLine()) != null; ) {
            String[] fields = decode(line).split(" ");
            switch (fields[0]) {
                // words <path>
                case "words" -> wordsFile = Path.of(line.substring("words ".length()));
                // tile <letter> <count> <value>
                case "tile" -> addTile(fields[1], Integer.parseInt(fields[3]));
                // board <rows of premiums>, after the last tile
                case "board" -> {
                    premiums = fields[1].split("/");
                    premiumsDown = columnsOf(premiums);
                    readWords();
                }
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
