"""The window, in layers: shell, features, shared, state and widgets. It holds no SQL, HTTP or scoring."""
