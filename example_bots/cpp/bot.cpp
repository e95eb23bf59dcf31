// A Seven Letter Word bot. Its strategy is bid() and word(); the rest speaks the protocol.
// Print your own notes to std::cerr: they go to the bot's log.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

std::vector<std::string> words;
std::map<char, int> values;
int bonus = 0;

bool can_spell(std::string_view word, std::string rack) {
    for (char letter : word) {
        auto place = rack.find(letter);
        if (place == rack.npos) return false;
        rack.erase(place, 1);
    }
    return true;
}

int score(std::string_view word) {
    int sum = word.size() == 7 ? bonus : 0;
    for (char letter : word) sum += values[letter];
    return sum;
}

// Pay for the letters that sevens are made of, but not for a second copy.
int bid(char letter, const std::string& rack, int points) {
    if (rack.find(letter) != rack.npos) return 0;
    constexpr std::string_view useful = "AEILNRST";
    return std::min(useful.find(letter) != useful.npos ? 6 : 2, points);
}

// The word that scores most, or "-" for none.
std::string word(const std::string& rack) {
    std::string best;
    for (const auto& candidate : words) {
        if (can_spell(candidate, rack) && score(candidate) > score(best)) best = candidate;
    }
    return best.empty() ? "-" : best;
}

std::vector<std::string> split(std::istream&& text) {
    return {std::istream_iterator<std::string>(text), {}};
}

int main() {
    // Each reply ends in std::endl, which flushes it.
    for (std::string line; std::getline(std::cin, line);) {
        auto fields = split(std::istringstream(line));
        if (fields.empty()) continue;
        const auto& verb = fields[0];

        if (verb == "words") {  // words <path>
            words = split(std::ifstream(line.substr(verb.size() + 1)));
        } else if (verb == "tile") {  // tile <letter> <count> <value>
            values[fields[1][0]] = std::stoi(fields[3]);
        } else if (verb == "game") {  // game <seat> <players> <hidden> <rounds> <points> <bonus> <seed>
            bonus = std::stoi(fields[6]);
        } else if (verb == "ready") {  // ready <id> <ms>
            std::cout << "ready " << fields[1] << std::endl;
        } else if (verb == "bid") {  // bid <id> <ms> <letter> <points> <rack or -> <auctions left>
            int amount = bid(fields[3][0], fields[5] == "-" ? "" : fields[5], std::stoi(fields[4]));
            std::cout << "bid " << fields[1] << ' ' << amount << std::endl;
        } else if (verb == "word") {  // word <id> <ms> <rack>
            std::string answer = word(fields[3]);
            std::cout << "word " << fields[1] << ' ' << answer << std::endl;
        } else if (verb == "quit") {
            break;
        }
    }
}
