"""Pseudo-data: annotated sentences written as people also write. Each word keeps its labels.

The paper respells a word in kana to teach its homophones. The same way teaches text for children, and when a text is
in an old or casual spelling rather than only looking like one.
"""
