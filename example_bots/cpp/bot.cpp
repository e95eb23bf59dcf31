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
std::map<std::string, int> values;
int bonus = 0;

// In some sets a tile is several bytes, such as Ñ or [CH].
std::string_view take_tile(std::string_view& text) {
    size_t size = text[0] == '[' ? text.find(']') + 1 : 1;
    while (size < text.size() && (text[size] & 0xC0) == 0x80) size++;
    auto tile = text.substr(0, size);
    text.remove_prefix(size);
    return tile;
}

bool can_spell(std::string_view word, std::vector<std::string_view> rack) {
    while (!word.empty()) {
        auto place = std::find(rack.begin(), rack.end(), take_tile(word));
        if (place == rack.end()) return false;
        rack.erase(place);
    }
    return true;
}

int score(std::string_view word) {
    int sum = 0, tiles = 0;
    for (; !word.empty(); tiles++) sum += values[std::string(take_tile(word))];
    if (tiles == 7) sum += bonus;
    return sum;
}

// Pay for the letters that sevens are made of, but not for a second copy.
int bid(const std::string& letter, const std::string& rack, int points) {
    if (rack.find(letter) != rack.npos) return 0;
    constexpr std::string_view useful = "AEILNRST";
    return std::min(useful.find(letter) != useful.npos ? 6 : 2, points);
}

// The word that scores most, or "-" for none.
std::string word(std::string_view letters) {
    std::vector<std::string_view> rack;
    while (!letters.empty()) rack.push_back(take_tile(letters));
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
            values[fields[1]] = std::stoi(fields[3]);
        } else if (verb == "game") {  // game <seat> <players> <hidden> <rounds> <points> <bonus> <seed>
            bonus = std::stoi(fields[6]);
        } else if (verb == "ready") {  // ready <id> <ms>
            std::cout << "ready " << fields[1] << std::endl;
        } else if (verb == "bid") {  // bid <id> <ms> <letter> <points> <rack or -> <auctions left>
            int amount = bid(fields[3], fields[5] == "-" ? "" : fields[5], std::stoi(fields[4]));
            std::cout << "bid " << fields[1] << ' ' << amount << std::endl;
        } else if (verb == "word") {  // word <id> <ms> <rack>
            std::string answer = word(fields[3]);
            std::cout << "word " << fields[1] << ' ' << answer << std::endl;
        } else if (verb == "quit") {
            break;
        }
    }
}
