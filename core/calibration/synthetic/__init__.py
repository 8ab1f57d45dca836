"""Pictures and films for which the right answer is known, because code generated or damaged them."""
