"""How other analysers split and read a text. The model weighs what they say, and is free to overrule it."""
