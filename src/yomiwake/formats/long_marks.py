"""The mark of vertical writing that repeats a few characters: 〳〵, which Aozora Bunko types as ／＼."""

import re

LONG_MARK = re.compile("[〳〴]〵|[〱〲]|／″?＼")
