"""A loopback server that speaks OpenAI's, Anthropic's and Ollama's protocols from a script."""

import json
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

THOUGHT = "A search will show."
LIMIT_REACHED = "Could not finish the message because max_tokens or model output limit was reached."
PROMPTS = {
    "kind": "You sort the messages",
    "sql": "Write one SQLite SELECT",
    "covers": "how it was read as a query",
}
USUALLY = {"kind": ["documents"], "covers": ["complete"]}


@dataclass
class Script:
    answer: str = "NO_ANSWER"
    answers: list = field(default_factory=list)  # sent in turn before `answer`
    fault: str | int | None = None
    retry_after: str = ""
    callers: list = field(default_factory=list)  # the path and the key of each request
    requests: list = field(default_factory=list)
    understood: dict = field(default_factory=dict)  # by prompt, replies in turn; the last is repeated
    sorted: list = field(default_factory=list)  # the requests that only asked what kind of message it is
    url: str = ""


@contextmanager
def model_server():
    script, finished = Script(), Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            name = next((name for name, start in PROMPTS.items() if start in json.dumps(request)), None)
            replies = script.understood.get(name) or USUALLY.get(name)
            (script.sorted if name in USUALLY and not script.fault else script.requests).append(request)
            said = replace(script, answers=[replies.pop(0) if replies[1:] else replies[0]]) if replies else script
            script.callers.append((self.path, self.headers["Authorization"]))
            if script.fault == "slow":
                finished.wait(10)
            build = {"messages": _anthropic, "chat": _ollama}.get(self.path.rpartition("/")[2], _openai)
            body = {"garbage": "<html>", "empty": "{}"}.get(script.fault) or json.dumps(build(said, request))
            status = script.fault if isinstance(script.fault, int) else 200
            if (name := str(script.fault).removeprefix("rejects_")) in request:
                status, body = 400, json.dumps({"error": {"message": f"This model does not support {name}."}})
            if script.fault == "limit_as_400" and request["max_tokens"] < 5000:
                status, body = 400, json.dumps({"error": {"message": LIMIT_REACHED}})
            if script.fault == "small_context" and request.get("truncate") is request.get("shift") is False:
                status, body = 400, json.dumps({"error": "the input length exceeds the context length"})
            with suppress(OSError):
                self.send_response(status)
                if script.retry_after:
                    self.send_header("Retry-After", script.retry_after)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        script.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield script
        finally:
            finished.set()
            server.shutdown()


def _text(script):
    return script.answers.pop(0) if script.answers else script.answer


def _is_starved(script, request):
    return script.fault == "thinks_long" and _limit(request) < 5000


def _limit(request):
    return request.get("max_tokens") or request["options"]["num_predict"]


def _ollama(script, request):
    message, reason = {"role": "assistant", "content": ""}, "stop"
    if _is_starved(script, request):
        reason = "length"
    else:
        message["content"] = _text(script)
    return {"message": message, "done_reason": reason, "prompt_eval_count": 300, "eval_count": 20}


def _openai(script, request):
    message, reason = {"role": "assistant", "content": None}, "stop"
    if script.fault == "refusal":
        message["refusal"] = "I cannot help."
    elif _is_starved(script, request):
        reason = "length"
    else:
        message["content"] = _text(script)
    choice = {"index": 0, "message": message, "finish_reason": "length" if script.fault == "cut" else reason}
    return {"choices": [choice], "usage": {"prompt_tokens": 300, "completion_tokens": 20, "total_tokens": 320}}


def _anthropic(script, request):
    thought = {"type": "thinking", "thinking": THOUGHT, "signature": "signed"}
    if _is_starved(script, request):
        blocks, reason = [thought], "max_tokens"
    else:
        blocks, reason = [{"type": "text", "text": _text(script)}], "end_turn"
    reason = {"refusal": "refusal", "cut": "max_tokens"}.get(script.fault, reason)
    usage = {"input_tokens": 300, "output_tokens": 20}
    return {"type": "message", "role": "assistant", "content": blocks, "stop_reason": reason, "usage": usage}
