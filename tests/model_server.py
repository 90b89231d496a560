"""A loopback server that speaks OpenAI's and Anthropic's protocols from a script."""

import json
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


@dataclass
class Script:
    answer: str = "NO_ANSWER"
    search: str = ""  # the wording that it searches with; blank keeps the asker's
    bad_calls: list = field(default_factory=list)  # (name, arguments) to send before a good call
    fault: str | int | None = None
    requests: list = field(default_factory=list)
    url: str = ""


@contextmanager
def model_server():
    script, finished = Script(), Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            script.requests.append(request)
            if script.fault == "slow":
                finished.wait(10)
            build = _anthropic if self.path.endswith("/v1/messages") else _openai
            body = {"garbage": "<html>", "empty": "{}"}.get(script.fault) or json.dumps(build(script, request))
            with suppress(OSError):
                self.send_response(script.fault if isinstance(script.fault, int) else 200)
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


def _call(script, request):
    if not request.get("tools") or script.fault == "no_tools":
        return None
    if script.bad_calls:
        return script.bad_calls.pop(0)
    name = request["tools"][0].get("function", request["tools"][0])["name"]
    return name, {"question": script.search} if name == "rag_search" else {}


def _openai(script, request):
    message, reason = {"role": "assistant", "content": script.answer}, "stop"
    if script.fault == "refusal":
        message |= {"content": None, "refusal": "I cannot help."}
    elif call := _call(script, request):
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        message |= {"content": None, "tool_calls": [{"id": "c1", "type": "function", "function": function}]}
        reason = "tool_calls"
    choice = {"index": 0, "message": message, "finish_reason": "length" if script.fault == "cut" else reason}
    return {"choices": [choice], "usage": {"prompt_tokens": 300, "completion_tokens": 20, "total_tokens": 320}}


def _anthropic(script, request):
    block, reason = {"type": "text", "text": script.answer}, "end_turn"
    if call := _call(script, request):
        block, reason = {"type": "tool_use", "id": "c1", "name": call[0], "input": call[1]}, "tool_use"
    reason = {"refusal": "refusal", "cut": "max_tokens"}.get(script.fault, reason)
    usage = {"input_tokens": 300, "output_tokens": 20}
    return {"type": "message", "role": "assistant", "content": [block], "stop_reason": reason, "usage": usage}
