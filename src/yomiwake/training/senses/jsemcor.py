"""Reads jsemcor, the Japanese SemCor, whose files are KAF: XML with the words first, and then terms that span them."""

from pathlib import Path
from xml.etree import ElementTree

import pandas as pd

from yomiwake.errors import InputError
from yomiwake.senses.layout import tidy

_PREFIX = "jpn-11-"


def read_kaf(path: Path) -> pd.DataFrame:
    """One row a token. A term with a sense is one token, though it may span several words, as 予備選挙 does."""
    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not XML: {error}") from error
    rows, sentence = {}, None
    for word in root.iterfind("text/wf"):
        if form := tidy(word.text or ""):
            place, start = f"{path.name}, word {word.get('wid')}", word.get("sent") != sentence
            rows[word.get("wid")] = {"form": form, "word": form, "label": "", "place": place, "start": start}
            sentence = word.get("sent")
    if root.tag != "KAF":
        raise InputError(f"{path} is not a file of jsemcor: it is not KAF")
    for term in root.iterfind("terms/term"):
        ids = [target.get("id") for target in term.iterfind("span/target") if target.get("id") in rows]
        synsets = {each.get("reference", "") for each in term.iterfind("externalReferences/externalRef/externalRef")}
        # A term with several synsets translates several English words, and has no one sense to learn.
        if ids and len(synsets) == 1:
            rows[ids[0]]["form"] = "".join([str(rows[ids[0]]["form"]), *(str(rows.pop(at)["form"]) for at in ids[1:])])
            rows[ids[0]] |= {"word": tidy(term.get("lemma", "")), "label": synsets.pop().removeprefix(_PREFIX)}
        elif len(ids) == 1 and not rows[ids[0]]["label"]:
            rows[ids[0]]["word"] = tidy(term.get("lemma", ""))
    # One document, br-d02, was never translated. A blank keeps its turn in the split.
    return pd.DataFrame([*rows.values()] or [{"form": "", "word": "", "label": "", "place": path.name, "start": True}])
