"""The pictures that stand for a film: its contact sheet, key frames, captions and burst."""
