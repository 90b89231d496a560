"""The models are real, but many tests ask them the same, and a result never changes. So a run works each one out once.

The results are files, which the workers and the servers that they start all share.
"""

import hashlib
import os
import pickle
from pathlib import Path
from uuid import uuid4

from citedesk.models import embedder, instructed, judges, scorers, t5

FOLDER = "TEST_MODEL_RESULTS"  # the variable that names it


def remember():
    def once(owner, name, inputs=lambda *arguments, **named: (arguments, named)):
        work = getattr(owner, name)

        def remembered(*arguments, **named):
            folder = Path(os.environ[FOLDER])
            file = folder / hashlib.sha256(repr((name, inputs(*arguments, **named))).encode()).hexdigest()
            if not file.exists():
                (draft := folder / uuid4().hex).write_bytes(pickle.dumps(work(*arguments, **named)))
                draft.replace(file)
            return pickle.loads(file.read_bytes())

        setattr(owner, name, remembered)

    once(embedder, "embed")
    for name in ("fine_embed", "multilingual_embed", "spans"):
        once(scorers, name)
    once(t5.Encoder, "states", lambda encoder, tokens: (encoder.weights.folder, tokens))
    once(judges.Study, "likelihoods", lambda study, options, whole=True: (study._tokens, options, whole))
    for name in ("_write", "choose"):
        once(instructed.InstructedModel, name, lambda _, *arguments: arguments)
