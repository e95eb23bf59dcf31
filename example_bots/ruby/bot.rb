# A Seven Letter Word bot. Its strategy is bid and word; the rest speaks the protocol.
# Print your own notes with warn: they go to the bot's log.

class Bot
  # Pay for the letters that sevens are made of, but not for a second copy.
  def bid(letter, rack, points)
    return 0 if rack.include?(letter)

    ["AEILNRST".include?(letter) ? 6 : 2, points].min
  end

  # The word that scores most, or "-" for none. The combinations of a sorted rack are sorted too.
  def word(rack)
    choices = (1..7).flat_map { |size| tiles(rack).sort.combination(size).to_a }
    choices.map { |letters| @anagrams[letters.join] }.compact.max_by { |found| score(found) } || "-"
  end

  # In some sets a tile is several bytes, such as Ñ or [CH].
  def tiles(text)
    text.match?(/[^A-Z]/) ? text.scan(/\[.*?\]|.[\x80-\xBF]*/n) : text.chars
  end

  def score(word)
    tiles(word).sum(&@values) + (tiles(word).size == 7 ? @bonus : 0)
  end

  def play
    @values = {}
    $stdout.sync = true # or a reply would wait in a buffer
    $stdin.binmode.each_line(chomp: true) do |line|
      fields = line.split
      case fields[0]
      when "words" # words <path>
        words = File.readlines(line.delete_prefix("words "), chomp: true, mode: "rb")
        @anagrams = words.to_h { |word| [tiles(word).sort.join, word] }
      when "tile" # tile <letter> <count> <value>
        @values[fields[1]] = fields[3].to_i
      when "game" # game <seat> <players> <hidden> <rounds> <points> <bonus> <seed>
        @bonus = fields[6].to_i
      when "ready" # ready <id> <ms>
        puts "ready #{fields[1]}"
      when "bid" # bid <id> <ms> <letter> <points> <rack or -> <auctions left>
        puts "bid #{fields[1]} #{bid(fields[3], fields[5].delete("-"), fields[4].to_i)}"
      when "word" # word <id> <ms> <rack>
        puts "word #{fields[1]} #{word(fields[3])}"
      when "quit"
        break
      end
    end
  end
end

Bot.new.play
