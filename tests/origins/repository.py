"""A git repository whose one resource changes `triggers_replace`, with a made-up plan of that."""

import subprocess

from support import by_address, change, explain, write, write_plan

ADDRESS = "terraform_data.db"
RESOURCE = 'resource "terraform_data" "db" {\n  triggers_replace = var.size\n}\n'


class Repository:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *arguments):
        identity = ["-c", "user.name=platform-team", "-c", "user.email=team@example.com"]
        done = subprocess.run(["git", *identity, *map(str, arguments)], cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, subject, files):
        write(self.folder, files)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "-m", subject)
        return self.git("rev-parse", "HEAD")

    def arguments(self, before="small", after="large", others=(), variables=None):
        values = {name: {"value": value} for name, value in (variables or {"size": after}).items()}
        changes = [replaced(ADDRESS, before, after), *others]
        return [write_plan(self.folder.parent, changes, variables=values), "--config", self.folder]

    def origins(self, *flags, **plan):
        return by_address(explain(*self.arguments(**plan), *flags))[ADDRESS]["origins"]


def replaced(address, before, after):
    old, new = {"id": "one", "triggers_replace": before}, {"id": "?", "triggers_replace": after}
    return change(address, old, new, forcing=[["triggers_replace"]])


def resized(folder, declaration='variable "size" {}\n'):
    """The size is edited in the second of three commits."""
    repository = Repository(folder)
    repository.commit("Start", {"main.tf": declaration + RESOURCE, "terraform.tfvars": 'size = "small"\n'})
    repository.commit("Grow", {"terraform.tfvars": 'size = "large"\n'})
    repository.commit("Explain", {"terraform.tfvars": '# For the sale.\nsize = "large" # was small\n'})
    return repository


def brief(origins):
    return [
        (
            each["kind"],
            f"{each['file']}:{each['line']}",
            each["commit"] and each["commit"]["subject"],
            each["confidence"],
        )
        for each in origins
    ]
