"""The models that read labels and messages for a run, whichever models find its targets."""

from dataclasses import replace

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.parts import MeaningModel, Setup
from desktop_agent.safety.risk_classifier import RiskClassifier


def multilingual_model(setup: Setup) -> MeaningModel:
    settings = setup.settings.model_copy(update={"text_model": "multilingual"})
    model: MeaningModel = build_part("model", "meaning", replace(setup, settings=settings))
    return model


def risk_classifier(setup: Setup) -> RiskClassifier:
    return RiskClassifier(multilingual_model(setup), build_part("model", "icons", setup))
