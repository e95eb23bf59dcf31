name: ruby
run: ruby bot.rb
