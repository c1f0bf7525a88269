"""What a person can set. `app.settings_file` reads and writes it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

SETTINGS_VERSION = 1


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: int = SETTINGS_VERSION
    planner: str = "auto"
    """NAME or NAME:MODEL."""
    grounder: str = "light"
    """NAME or NAME:MODEL."""
    reader: str = "default"
    """The model that reads tasks: "default", or a folder that `reader train` wrote."""
    text_model: Literal["english", "multilingual"] = "english"
    """Which model matches words by meaning. With `multilingual` an English phrase finds a German menu."""
    max_steps: int = Field(default=100, ge=1)
    timeout_s: float = Field(default=600, gt=0)
    stop_key: str = "ctrl+shift+f12"
    """Ends a run or a recording, whichever program has the keyboard."""
    summon_key: str = "ctrl+alt+space"
    """Brings up the task box while the window is open or in the tray. Empty for none."""
    pause_on_input: bool = True
    """Whether a run pauses when the person moves the mouse or types."""
    monitor: int | None = Field(default=None, ge=1)
    """From 1. A task that names no program begins in the topmost window of this monitor."""
    private_windows: tuple[str, ...] = (
        "KeePass", "Bitwarden", "1Password", "LastPass", "Enpass", "Dashlane", "NordPass", "Proton Pass", "RoboForm",
        "Seahorse", "KWallet", "World.Secrets", "Keychain Access", "Credential Manager", "Password Manager",
    )  # fmt: skip
    """Words in a window's program or title. Such a window is blanked before a frame is stored or sent."""
    storage_quota_mb: int = Field(default=2000, ge=1)
    """For the frames of runs. Routines, and runs that the person kept, are never evicted."""
    plugins: dict[str, bool] = Field(default_factory=dict)
    """Plugins that the person switched on or off, by name."""
    instant_memory: bool = True
    """Whether controls that were learned are found again by their pictures."""
    train_on_schedule: bool = True
    examples_per_training: int = Field(default=30, ge=1)
    """How many new examples make a training due."""
    model_planner: str | None = None
    """NAME:MODEL, which the planner `auto` turns to when routines and the built-in planner cannot go on."""
    endpoint: str | None = None
    """The address of a model server."""
    screenshots: Literal["ask", "send", "never"] = "ask"
    """`ask` asks once for each host off this machine. With `never` no planner and no server gets a picture."""
    screenshot_hosts: tuple[str, ...] = ()
    """The hosts that the person has agreed to."""
    model_context_tokens: int = Field(default=16384, ge=1024)
    """Asked of Ollama. Below 8192, every model planner gets shorter prompts and gives shorter replies."""
    model_timeout_s: float = Field(default=180, gt=0)
    """For one call to a server, and for one answer of a plugin's planner or grounder."""
    max_model_calls: int = Field(default=100, ge=1)
    max_model_tokens: int = Field(default=500_000, ge=1)
    max_model_seconds: float = Field(default=3600, gt=0)
