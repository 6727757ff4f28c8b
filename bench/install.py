"""Installs the command, and an earlier release of it, as their images have them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
EARLIER_RELEASE = "a6d20ea"


def java():
    return os.path.join(os.environ["JAVA_HOME"], "bin/java") if os.environ.get("JAVA_HOME") else "java"


def copy_build(checkout, home):
    for folder in ["bin", "examples", "target/lib"]:
        shutil.copytree(checkout / folder, home / Path(folder).name)
    shutil.copy(checkout / "target/hcp-reconciler.jar", home)


def current(home):
    subprocess.run([PROJECT / "bin/hcp-reconciler", "--version"], check=True, stdout=sys.stderr)  # builds, if it must
    subprocess.run([java(), "--version"], check=True, stdout=sys.stderr)
    copy_build(PROJECT, home)
    subprocess.run([home / "bin/make-startup-cache"], check=True)


def earlier_release(home, java_home):
    """Builds it from the project's history, and returns its command."""
    checkout, old = home / "checkout", ["env", f"JAVA_HOME={java_home}"]
    checkout.mkdir(parents=True)
    subprocess.run(["git", "archive", "-o", home / "sources.tar", EARLIER_RELEASE], cwd=PROJECT, check=True)
    subprocess.run(["tar", "-xf", home / "sources.tar"], cwd=checkout, check=True)
    subprocess.run([*old, "mvn", "-B", "-q", "-Dquick", "-Dmaven.test.skip", "package"], cwd=checkout, check=True, stdout=sys.stderr)
    copy_build(checkout, home)
    # The step of its Containerfile.
    subprocess.run([f"{java_home}/bin/java", f"-XX:ArchiveClassesAtExit={home}/hcp-reconciler.jsa", "-XX:+UseSerialGC",
                    "-XX:-UsePerfData", "-Xlog:disable", "-cp", home / "hcp-reconciler.jar", "io.hcpreconciler.cli.Rehearsal",
                    home / "examples/fleet"], check=True)
    return [*old, home / "bin/hcp-reconciler"]
