"""Where data and settings live."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs


@dataclass(frozen=True)
class Folders:
    data: Path
    config: Path

    @classmethod
    def default(cls) -> Self:
        """The platform's folders, or DESKTOP_AGENT_HOME for both."""
        if home := os.environ.get("DESKTOP_AGENT_HOME"):
            root = Path(home).expanduser().absolute()
            return cls(root, root)
        return cls(platformdirs.user_data_path("desktop-agent"), platformdirs.user_config_path("desktop-agent"))

    @property
    def runs(self) -> Path:
        return self.data / "runs"

    @property
    def routines(self) -> Path:
        return self.data / "routines"

    @property
    def experience(self) -> Path:
        return self.data / "experience"

    @property
    def readings(self) -> Path:
        return self.data / "readings"

    @property
    def learning(self) -> Path:
        return self.data / "learning"

    @property
    def plugins(self) -> Path:
        return self.config / "plugins"

    @property
    def policy_file(self) -> Path:
        return self.config / "policy.yaml"

    @property
    def settings_file(self) -> Path:
        return self.config / "settings.yaml"
