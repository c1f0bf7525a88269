"""The real models, shared by the tests so that they load once."""

from desktop_agent.app.worker.safety_models import multilingual_model, risk_classifier
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.settings import Settings
from desktop_agent.safety.messages import MessageClassifier

SETUP = Setup(Settings(), Folders.default())
MESSAGES = MessageClassifier(multilingual_model(SETUP))
RISKS = risk_classifier(SETUP)
