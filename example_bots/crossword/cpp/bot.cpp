// A crossword bot. Its strategy is worth() and move(); the rest finds the plays and speaks the protocol.
// Print your own notes to std::cerr: they go to the bot's log.

#include <cctype>
#include <climits>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

using std::string;
using Strings = std::vector<string>;

struct Play {
    string notation;
    int score;
    string leave;
};

// The word list is a tree of letters.
struct Node {
    char letter = ' ';
    bool is_word = false;
    std::vector<Node> children = {};

    const Node* follow(const string& letters, size_t from = 0) const {
        if (from == letters.size()) return this;
        for (const Node& child : children) {
            if (child.letter == std::toupper(letters[from])) return child.follow(letters, from + 1);
        }
        return nullptr;
    }
};

Node root;
Strings premiums;
int values[128];
int bonus = 0;

int value(const string& letters) {
    int sum = 0;
    for (unsigned char letter : letters) sum += values[letter];
    return sum;
}

// One row with the columns that cross it, or the reverse: the premiums are the same both ways.
struct Line {
    string squares;  // with an empty one past the end
    int number;
    bool across;
    string rack;
    std::vector<Play>& found;
    Strings before = Strings(15), after = Strings(15);
    int start = 0, first_touch = 99;

    bool crosses(int at) const { return !before[at].empty() || !after[at].empty(); }

    void search(const Strings& cross_lines) {
        for (start = 14; start >= 0; start--) {
            string above = cross_lines[start].substr(0, number), below = cross_lines[start].substr(number + 1);
            before[start] = above.substr(above.rfind('.') + 1);
            after[start] = below.substr(0, below.find('.'));
            if (crosses(start) || squares[start] != '.' || (number == 7 && start == 7)) first_touch = start;
            bool is_in_reach = first_touch <= start + int(rack.size());
            if (is_in_reach && (start == 0 || squares[start - 1] == '.')) extend(root, "", rack, 0, 1, 0);
        }
    }

    void extend(const Node& node, const string& word, const string& left, int points, int factor, int cross_points) {
        int at = start + word.size(), placed = rack.size() - left.size();
        if (squares[at] != '.') {
            string old(1, squares[at]);
            auto next = node.follow(old);
            if (next) extend(*next, word + old, left, points + value(old), factor, cross_points);
            return;
        }
        if (node.is_word && placed > 0 && first_touch < at) {
            string square = across ? std::to_string(number + 1) + char('A' + start)
                                   : char('A' + number) + std::to_string(start + 1);
            found.push_back({square + " " + word, points * factor + cross_points + (placed == 7 ? bonus : 0), left});
        }
        if (at == 15) return;
        char premium = premiums[number][at];
        int of_letter = premium == 'd' ? 2 : premium == 't' ? 3 : 1;
        int of_word = premium == 'D' ? 2 : premium == 'T' ? 3 : 1;
        for (const Node& next : node.children) {
            char tile = left.find(next.letter) != left.npos ? next.letter : '?';
            size_t place = left.find(tile);
            if (place == left.npos) continue;
            if (crosses(at)) {
                auto end = root.follow(before[at] + next.letter + after[at]);
                if (!end || !end->is_word) continue;
            }
            char letter = tile == '?' ? std::tolower(next.letter) : tile;
            int gain = values[int(tile)] * of_letter;
            int cross = crosses(at) ? (value(before[at] + after[at]) + gain) * of_word : 0;
            string rest = string(left).erase(place, 1);
            extend(next, word + letter, rest, points + gain, factor * of_word, cross_points + cross);
        }
    }
};

// The legal plays. A blank stands only for a letter that the rack has run out of.
std::vector<Play> plays(const Strings& rows, const string& rack) {
    Strings columns(15);
    for (const string& row : rows) {
        for (int column = 0; column < 15; column++) columns[column] += row[column];
    }
    std::vector<Play> found;
    for (int number = 0; number < 15; number++) {
        Line{rows[number] + '.', number, true, rack, found}.search(columns);
        Line{columns[number] + '.', number, false, rack, found}.search(rows);
    }
    return found;
}

// What the tiles that a play keeps are worth, in points. A second copy of a letter gets in the way.
int worth(const string& leave) {
    static std::map<char, int> keep = {{'?', 20}, {'S', 7},  {'E', 2},  {'R', 1},
                                       {'U', -4}, {'V', -5}, {'W', -3}, {'Q', -12}};
    int sum = 0;
    for (size_t place = 0; place < leave.size(); place++) {
        char tile = leave[place];
        sum += keep[tile] - (tile != '?' && leave.find(tile) < place ? 5 : 0);
    }
    return sum;
}

// The best of score and leave together. With an empty bag, only the score counts.
string move(const Strings& rows, const string& rack, int bag) {
    string best = bag >= 7 ? "exchange " + rack : "pass";
    int most = INT_MIN;
    // A second blank waits a turn: with both, the search takes ten times as long.
    for (const Play& play : plays(rows, rack.substr(0, 2) == "??" ? rack.substr(1) : rack)) {
        int equity = play.score + (bag > 0 ? worth(play.leave) : 0);
        if (equity > most) best = play.notation, most = equity;
    }
    return best;
}

// The list is sorted, so a word can share only the newest branch.
void add_word(const string& word) {
    Node* node = &root;
    for (char letter : word) {
        if (node->children.empty() || node->children.back().letter != letter) node->children.push_back({letter});
        node = &node->children.back();
    }
    node->is_word = true;
}

Strings split(std::istream&& text, char separator) {
    Strings parts;
    for (string part; std::getline(text, part, separator);) parts.push_back(part);
    return parts;
}

int main() {
    // Each reply ends in std::endl, which flushes it.
    for (string line; std::getline(std::cin, line);) {
        Strings fields = split(std::istringstream(line), ' ');
        if (fields.empty()) continue;
        const string& verb = fields[0];

        if (verb == "words") {  // words <path>
            for (const string& word : split(std::ifstream(line.substr(verb.size() + 1)), '\n')) add_word(word);
        } else if (verb == "tile") {  // tile <letter> <count> <value>
            values[int(fields[1][0])] = std::stoi(fields[3]);
        } else if (verb == "board") {  // board <rows of premiums>
            premiums = split(std::istringstream(fields[1]), '/');
        } else if (verb == "game") {  // game <seat> <bonus> <seed>
            bonus = std::stoi(fields[2]);
        } else if (verb == "ready") {  // ready <id> <ms>
            std::cout << "ready " << fields[1] << std::endl;
        } else if (verb == "move") {
            // move <id> <ms> <rows> <rack> <total> <rival's total> <bag> <turns with no tile placed>
            string answer = move(split(std::istringstream(fields[3]), '/'), fields[4], std::stoi(fields[7]));
            std::cout << "move " << fields[1] << ' ' << answer << std::endl;
        } else if (verb == "quit") {
            break;
        }
    }
}
