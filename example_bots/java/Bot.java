// A Seven Letter Word bot. Its strategy is bid() and word(); the rest speaks the protocol.
// Print your own notes to System.err: they go to the bot's log.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public class Bot {
    private final int[] values = new int[26];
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

    static boolean canSpell(String word, String rack) {
        for (int i = 0; i < word.length(); i++) {
            int place = rack.indexOf(word.charAt(i));
            if (place < 0) return false;
            rack = rack.substring(0, place) + rack.substring(place + 1);
        }
        return true;
    }

    int score(String word) {
        return word.chars().map(letter -> values[letter - 'A']).sum() + (word.length() == 7 ? bonus : 0);
    }

    static void reply(String[] request, Object answer) {
        System.out.println(request[0] + " " + request[1] + " " + answer);
        System.out.flush();
    }

    void play(BufferedReader input) throws IOException {
        for (String line; (line = input.readLine()) != null; ) {
            String[] fields = line.split(" ");
            switch (fields[0]) {
                // words <path>
                case "words" -> words = Files.readAllLines(Path.of(line.substring("words ".length())));
                // tile <letter> <count> <value>
                case "tile" -> values[fields[1].charAt(0) - 'A'] = Integer.parseInt(fields[3]);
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
