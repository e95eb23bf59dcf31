// A crossword bot. Its strategy is worth() and move(); the rest finds the plays and speaks the protocol.
// Print your own notes to std::cerr: they go to the bot's log.

#include <climits>
#include <clocale>
#include <cstdlib>
#include <cwctype>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

using std::string;
using Strings = std::vector<string>;

// Here every tile is one byte, with this bit set for a blank. Those beyond A to Z borrow a byte from 128 on.
constexpr char BLANK_BIT = 32;
std::vector<std::pair<string, string>> borrowed;  // each one's form in the protocol, and its byte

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
            if (child.letter == (letters[from] & ~BLANK_BIT)) return child.follow(letters, from + 1);
        }
        return nullptr;
    }
};

Node root;
Strings premiums, premiums_down;
int values[256];
int bonus = 0;

int value(const string& letters) {
    int sum = 0;
    for (unsigned char letter : letters) sum += values[letter];
    return sum;
}

// One row with the columns that cross it, or the reverse.
struct Line {
    string squares;  // with an empty one past the end
    int number;
    bool across;
    string rack;
    std::vector<Play>& found;
    int side = premiums.size();
    Strings before = Strings(side), after = Strings(side);
    int start = 0, first_touch = 99;

    bool crosses(int at) const { return !before[at].empty() || !after[at].empty(); }

    void search(const Strings& cross_lines) {
        for (start = side - 1; start >= 0; start--) {
            string above = cross_lines[start].substr(0, number), below = cross_lines[start].substr(number + 1);
            before[start] = above.substr(above.rfind('.') + 1);
            after[start] = below.substr(0, below.find('.'));
            bool is_centre = number == side / 2 && start == side / 2;
            if (crosses(start) || squares[start] != '.' || is_centre) first_touch = start;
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
        if (at == side) return;
        char premium = (across ? premiums : premiums_down)[number][at];
        int of_letter = premium == 'd' ? 2 : premium == 't' ? 3 : premium == 'q' ? 4 : 1;
        int of_word = premium == 'D' ? 2 : premium == 'T' ? 3 : premium == 'Q' ? 4 : 1;
        for (const Node& next : node.children) {
            char tile = left.find(next.letter) != left.npos ? next.letter : '?';
            size_t place = left.find(tile);
            if (place == left.npos) continue;
            if (crosses(at)) {
                auto end = root.follow(before[at] + next.letter + after[at]);
                if (!end || !end->is_word) continue;
            }
            char letter = tile == '?' ? next.letter | BLANK_BIT : tile;
            int gain = value({tile}) * of_letter;
            int cross = crosses(at) ? (value(before[at] + after[at]) + gain) * of_word : 0;
            string rest = string(left).erase(place, 1);
            extend(next, word + letter, rest, points + gain, factor * of_word, cross_points + cross);
        }
    }
};

Strings columns_of(const Strings& rows) {
    Strings columns(rows.size());
    for (const string& row : rows) {
        for (size_t column = 0; column < row.size(); column++) columns[column] += row[column];
    }
    return columns;
}

// The legal plays. A blank stands only for a letter that the rack has run out of.
std::vector<Play> plays(const Strings& rows, const string& rack) {
    Strings columns = columns_of(rows);
    std::vector<Play> found;
    for (int number = 0; number < int(rows.size()); number++) {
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
    for (const Play& play : plays(rows, rack[0] == '?' ? rack.substr(rack.rfind('?')) : rack)) {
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

string lower_case(const string& text) {
    wchar_t wide[16] = {};
    char lower[64] = {};
    std::mbstowcs(wide, text.c_str(), 15);
    for (wchar_t& letter : wide) letter = std::towlower(letter);
    std::wcstombs(lower, wide, 63);
    return lower;
}

void add_tile(const string& form, int points) {
    unsigned char letter = form.size() == 1 ? form[0] : 128 + borrowed.size() / 2;
    if (form.size() > 1) {
        borrowed.push_back({form, {char(letter)}});
        borrowed.push_back({lower_case(form), {char(letter | BLANK_BIT)}});
    }
    values[letter] = points;
}

// From the protocol's forms to our bytes, or back.
string recode(const string& text, bool back = false) {
    string done;
    for (size_t at = 0; at < text.size();) {
        string from(1, text[at]), to = from;
        for (const auto& [form, letter] : borrowed) {
            const string& wanted = back ? letter : form;
            if (text.compare(at, wanted.size(), wanted) == 0) from = wanted, to = back ? form : letter;
        }
        at += from.size(), done += to;
    }
    return done;
}

Strings split(std::istream&& text, char separator) {
    Strings parts;
    for (string part; std::getline(text, part, separator);) parts.push_back(part);
    return parts;
}

int main() {
    if (!std::setlocale(LC_CTYPE, "C.UTF-8")) std::setlocale(LC_CTYPE, "en_US.UTF-8");  // for lower_case
    string words_path;
    // Each reply ends in std::endl, which flushes it.
    for (string line; std::getline(std::cin, line);) {
        Strings fields = split(std::istringstream(line), ' ');
        if (fields.empty()) continue;
        const string& verb = fields[0];

        if (verb == "words") {  // words <path>
            words_path = line.substr(verb.size() + 1);
        } else if (verb == "tile") {  // tile <letter> <count> <value>
            add_tile(fields[1], std::stoi(fields[3]));
        } else if (verb == "board") {  // board <rows of premiums>, after the last tile
            premiums = split(std::istringstream(fields[1]), '/');
            premiums_down = columns_of(premiums);
            for (const string& word : split(std::ifstream(words_path), '\n')) add_word(recode(word));
        } else if (verb == "game") {  // game <seat> <bonus> <seed>
            bonus = std::stoi(fields[2]);
        } else if (verb == "ready") {  // ready <id> <ms>
            std::cout << "ready " << fields[1] << std::endl;
        } else if (verb == "move") {
            // move <id> <ms> <rows> <rack> <total> <rival's total> <bag> <turns with no tile placed>
            Strings rows = split(std::istringstream(recode(fields[3])), '/');
            string answer = recode(move(rows, recode(fields[4]), std::stoi(fields[7])), true);
            std::cout << "move " << fields[1] << ' ' << answer << std::endl;
        } else if (verb == "quit") {
            break;
        }
    }
}
