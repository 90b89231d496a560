"""citedesk: a support desk that answers from an organisation's own material, with citations."""

import os

__version__ = "0.2.0"

# These libraries read their switches when imported, so every module imports this package before them.
os.environ.update(
    ANONYMIZED_TELEMETRY="False",
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_DISABLE_VERSION_CHECK="true",
    CREWAI_TRACING_ENABLED="false",
    HF_HUB_DISABLE_TELEMETRY="1",
    LANGCHAIN_TRACING_V2="false",
    LANGSMITH_TRACING="false",
    ORT_DISABLE_TELEMETRY="1",
    OTEL_SDK_DISABLED="true",
)
