"""Prints the licence of everything that Stopline installs, as each package's own metadata states it."""

from importlib.metadata import Distribution, distribution

from packaging.requirements import Requirement


def needed_by(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    for requirement in map(Requirement, distribution(name).requires or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            package = distribution(requirement.name)
            if package.name.lower() not in found:
                found[package.name.lower()] = package
                needed_by(package.name, found)
    return found


def licence_of(package: Distribution) -> str:
    about = package.metadata
    classified = [
        each.rpartition(" :: ")[2]
        for each in about.get_all("Classifier", [])
        if each.startswith("License ::")
    ]
    written = (about.get("License") or "").strip()
    names_one = len(written) < 90 and "\n" not in written and not written.startswith(("UNKNOWN", "Copyright"))
    short = written if names_one else ""
    return (
        about.get("License-Expression") or short or "; ".join(classified) or "not stated: see its own files"
    )


if __name__ == "__main__":
    print("| Package | Licence |\n|---|---|")
    for _, package in sorted(needed_by("stopline", {}).items()):
        print(f"| {package.name} | {licence_of(package)} |")
