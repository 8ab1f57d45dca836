"""The steps by which `alignment.py` matches frames: reels, their overlap, a route, repairs and spans."""
