"""The enumerations that close the cases of a case analysis, one for each shape of witness."""
