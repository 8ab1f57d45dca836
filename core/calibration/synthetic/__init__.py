"""Pictures and films whose truth is known, because code made or damaged them."""
