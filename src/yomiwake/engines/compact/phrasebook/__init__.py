"""The phrasebook: how JMdict reads words, compounds and idioms, and how common each reading is.

JUMAN splits 一夜干し into 一夜 and 干し, and only the whole says that 干し is ぼし. So the phrasebook adds no words
to the lattice. It lends its readings to the words that are there, as an analyser does, and is evidence about them.
"""
