# A Seven Letter Word bot. Its strategy is bid and word; the rest speaks the protocol.
# Print your own notes with warn: they go to the bot's log.

use v5.20;
use warnings;
use feature 'signatures';
no warnings 'experimental::signatures';
use List::Util qw(min reduce sum);

my (%anagrams, %values, $bonus);

# Pay for the letters that sevens are made of, but not for a second copy.
sub bid ($letter, $rack, $points) {
    return 0 if index($rack, $letter) >= 0;
    return min($letter =~ /^[AEILNRST]/ ? 6 : 2, $points);
}

# The word that scores most, or "-" for none. Each choice from a sorted rack is sorted too.
sub word ($rack) {
    my @choices = ('');
    for my $letter (sort { $a cmp $b } tiles($rack)) {
        push @choices, map { $_ . $letter } @choices;
    }
    my $best = reduce { score($b) > score($a) ? $b : $a } map { $anagrams{$_} // () } @choices;
    return $best // '-';
}

# In some sets a tile is several bytes, such as Ñ or [CH].
sub tiles ($text) {
    return $text =~ /\[.*?\]|.[\x80-\xBF]*/g;
}

sub score ($word) {
    my @tiles = tiles($word);
    return sum(@values{@tiles}) + (@tiles == 7 ? $bonus : 0);
}

sub load_words ($path) {
    open my $file, '<', $path or die "$path: $!";
    chomp(my @words = <$file>);
    $anagrams{ join '', sort { $a cmp $b } tiles($_) } //= $_ for @words;
}

$| = 1;    # or a reply would wait in a buffer
while (my $line = <STDIN>) {
    chomp $line;
    my @fields = split / /, $line or next;
    my $verb   = $fields[0];
    if ($verb eq 'words') {         # words <path>
        load_words($line =~ s/^words //r);
    } elsif ($verb eq 'tile') {     # tile <letter> <count> <value>
        $values{ $fields[1] } = $fields[3];
    } elsif ($verb eq 'game') {     # game <seat> <players> <hidden> <rounds> <points> <bonus> <seed>
        $bonus = $fields[6];
    } elsif ($verb eq 'ready') {    # ready <id> <ms>
        say "ready $fields[1]";
    } elsif ($verb eq 'bid') {      # bid <id> <ms> <letter> <points> <rack or -> <auctions left>
        say "bid $fields[1] ", bid($fields[3], $fields[5] =~ s/-//r, $fields[4]);
    } elsif ($verb eq 'word') {     # word <id> <ms> <rack>
        say "word $fields[1] ", word($fields[3]);
    } elsif ($verb eq 'quit') {
        last;
    }
}
