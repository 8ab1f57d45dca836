"""Files that ship with Stopline: prompts, word lists, icons and the sample."""

from pathlib import Path

RESOURCES = Path(__file__).parent
