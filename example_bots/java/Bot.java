// A Seven Letter Word bot. Its strategy is bid() and word(); the rest speaks the protocol.
// Print your own notes to System.err: they go to the bot's log.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Bot {
    private static final PrintStream OUTPUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    private final Map<String, Integer> values = new HashMap<>();
    private List<String> words = List.of();
    private int bonus;

    /** Pay for the letters that sevens are made of, but not for a second copy. */
    int bid(String letter, String rack, int points) {
        if (rack.contains(letter)) return 0;
        return Math.min("AEILNRST".contains(letter) ? 6 : 2, points);
    }

    /** The word that scores most, or "-" for none. */
    String word(String rack) {
        String best = "";
        for (String candidate : words) {
            if (canSpell(candidate, rack) && score(candidate) > score(best)) best = candidate;
        }
        return best.isEmpty() ? "-" : best;
    }

    /** In some sets a tile is several letters, such as [CH]. */
    static List<String> tiles(String text) {
        List<String> tiles = new ArrayList<>();
        for (int start = 0, end; start < text.length(); start = end) {
            end = 1 + (text.charAt(start) == '[' ? text.indexOf(']', start) : start);
            tiles.add(text.substring(start, end));
        }
        return tiles;
    }

    static boolean canSpell(String word, String rack) {
        if (rack.indexOf(word.charAt(0)) < 0) return false; // most words, and quickly
        List<String> left = tiles(rack);
        for (String tile : tiles(word)) {
            if (!left.remove(tile)) return false;
        }
        return true;
    }

    int score(String word) {
        List<String> tiles = tiles(word);
        return tiles.stream().mapToInt(values::get).sum() + (tiles.size() == 7 ? bonus : 0);
    }

    static void reply(String[] request, Object answer) {
        OUTPUT.println(request[0] + " " + request[1] + " " + answer);
        OUTPUT.flush();
    }

    void play(BufferedReader input) throws IOException {
        for (String line; (line = input.readLine()) != null; ) {
            String[] fields = line.split(" ");
            switch (fields[0]) {
                // words <path>
                case "words" -> words = Files.readAllLines(Path.of(line.substring("words ".length())));
                // tile <letter> <count> <value>
                case "tile" -> values.put(fields[1], Integer.parseInt(fields[3]));
                // game <seat> <players> <hidden> <rounds> <points> <bonus> <seed>
                case "game" -> bonus = Integer.parseInt(fields[6]);
                // ready <id> <ms>
                case "ready" -> reply(fields, "");
                // bid <id> <ms> <letter> <points> <rack or -> <auctions left>
                case "bid" -> reply(fields, bid(fields[3], fields[5].replace("-", ""), Integer.parseInt(fields[4])));
                // word <id> <ms> <rack>
                case "word" -> reply(fields, word(fields[3]));
                case "quit" -> System.exit(0);
                default -> { }
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        new Bot().play(new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)));
    }
}
