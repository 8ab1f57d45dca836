"""The parts of a report that are about jury rounds, matches and rubric plays."""
