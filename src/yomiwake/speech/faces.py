"""Emoticons, whose letters and signs are not said."""

import re

from yomiwake.text.kana import KANJI

_FEATURES = f"(?:[^(){KANJI}ぁ-ゖァ-ヺ0-9]|[ノロエヮワ皿益人艸](?=[^\\w)]))"
_IS_NO_FORMULA = "(?=[^)]{0,12}[^ A-Za-zΑ-ω,.+=)-])(?![^)]{0,12}[A-Za-z]{2})(?![A-Za-z][*/^<>&][A-Za-z]\\))"
_HEAD = f"\\({_IS_NO_FORMULA}{_FEATURES}{{2,12}}\\)"
_LEFT_HAND = "(?:(?<![A-Za-z0-9])[mvdopq]|[\\\\<ヽヾΣφψε٩]|(?<![ァ-ヺ])[ヘノ])"
_RIGHT_HAND = "(?:[mvVbopq](?![A-Za-z0-9])|[/>ゞσφψ۶]|(?:ノシ?|ヘ)(?![ァ-ヺー]))"
_WITHOUT_HEAD = r"(?<![A-Za-z0-9])(?:orz|OTL|[T>^;]_+[T<^;]|\^[o_.-]?\^[;v]?|[:;]-?[DP])(?![A-Za-z0-9])"
_FACE = re.compile(f"{_LEFT_HAND}?{_HEAD}{_RIGHT_HAND}?|{_WITHOUT_HEAD}")


def faces(text: str) -> set[int]:
    """The offsets within emoticons: (・ω・), m(_ _)m with its hands, or T_T."""
    return {offset for face in _FACE.finditer(text) for offset in range(*face.span())}
