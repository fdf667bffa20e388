"""The compact model at run time: it generates a whole word a step."""
