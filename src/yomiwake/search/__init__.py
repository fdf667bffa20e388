"""Terms for a search index: see docs/search.md."""

from yomiwake.search.terms import Term, index_terms

__all__ = ["Term", "index_terms"]
