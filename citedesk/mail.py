"""Plain-text e-mail, through the SMTP server that the settings name."""

import smtplib
import ssl
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from functools import partial
from time import monotonic, sleep
from urllib.parse import SplitResult, unquote, urlsplit

import httpx

from citedesk.errors import InputError, UnavailableError
from citedesk.network import is_loopback, may_carry_a_secret
from citedesk.settings import setting

TIMEOUT_SECONDS = 10
_RETRY_SECONDS = (0, 15, 60, 120)  # servers count by the minute
_PER_MINUTE = "30"  # what Microsoft 365 allows a mailbox
_SCOPE = "https://outlook.office365.com/.default"
_PORTS = {"smtp": 587, "smtps": 465}

Send = Callable[[str, str, str], None]  # to, subject, body


def server() -> tuple[SplitResult, int, str]:
    """The server's address and port, and the sender."""
    with suppress(ValueError):
        url, sender = urlsplit(setting("CITEDESK_SMTP_URL") or ""), setting("CITEDESK_MAIL_FROM") or ""
        if url.scheme in _PORTS and url.hostname and "@" in parseaddr(sender)[1]:
            return url, url.port or _PORTS[url.scheme], sender
    raise InputError(
        "To send e-mail, set CITEDESK_SMTP_URL, like smtp://user:password@mail.example.org:587, "
        "and CITEDESK_MAIL_FROM, like desk@example.org."
    )


@contextmanager
def mailer(*, patient: bool = False) -> Iterator[Send]:
    """After an error it can send on. A patient one waits and tries again when the server says "later" or hangs up."""
    with closing(_Mailer(_RETRY_SECONDS if patient else ())) as opened:
        with _explained():
            opened.connection()
        yield opened.send


class _Mailer:
    def __init__(self, pauses: Sequence[float]) -> None:
        self._url, self._port, self._sender = server()
        self._pauses, self._is_down = pauses, False
        self._smtp: smtplib.SMTP | None = None
        pace = setting("CITEDESK_SMTP_PER_MINUTE") or _PER_MINUTE
        if not pace.isdecimal() or not 0 < int(pace) < 10**6:
            raise InputError(f"CITEDESK_SMTP_PER_MINUTE is {pace!r}. Give a number of messages, such as 30.")
        self._sent_at: deque[float] = deque(maxlen=int(pace))

    def send(self, to: str, subject: str, body: str) -> None:
        message = _message(self._sender, to, subject, body)
        if len(self._sent_at) == self._sent_at.maxlen:
            sleep(max(0, self._sent_at[0] + 61 - monotonic()))
        # A server that has outlasted the pauses once is not waited for again until it has taken a message.
        pauses = [] if self._is_down else list(self._pauses)
        with _explained():
            while True:
                try:
                    self.connection().send_message(message)
                    break
                except OSError as error:
                    self._is_down = _may_pass(error)
                    if self._is_down:
                        self.close()
                    if not (self._is_down and pauses):
                        raise
                    sleep(pauses.pop(0))
        self._is_down = False
        self._sent_at.append(monotonic())

    def connection(self) -> smtplib.SMTP:
        if self._smtp is None:
            host, tls = self._url.hostname or "", ssl.create_default_context()
            connect = partial(smtplib.SMTP_SSL, context=tls) if self._url.scheme == "smtps" else smtplib.SMTP
            smtp = connect(host, self._port, timeout=TIMEOUT_SECONDS)
            try:
                if self._url.scheme == "smtp" and not is_loopback(host):
                    smtp.starttls(context=tls)
                self._sign_in(smtp)
            except BaseException:
                smtp.close()
                raise
            self._smtp = smtp
        return self._smtp

    def _sign_in(self, smtp: smtplib.SMTP) -> None:
        user = unquote(self._url.username or "")
        if token_url := setting("CITEDESK_SMTP_TOKEN_URL"):
            proof = f"user={user or parseaddr(self._sender)[1]}\x01auth=Bearer {_token(token_url)}\x01\x01"
            smtp.ehlo_or_helo_if_needed()
            # A challenge after the proof is the server's reason for refusing it, and takes an empty reply.
            smtp.auth("XOAUTH2", lambda challenge=None: "" if challenge else proof, initial_response_ok=False)
        elif user:
            smtp.login(user, unquote(self._url.password or ""))

    def close(self) -> None:
        smtp, self._smtp = self._smtp, None
        if smtp:
            with closing(smtp), suppress(OSError):
                smtp.quit()


def _token(url: str) -> str:
    """By OAuth's client credentials. A new one for each connection, so that none has expired."""
    client, secret = setting("CITEDESK_SMTP_CLIENT_ID"), setting("CITEDESK_SMTP_CLIENT_SECRET")
    if not (client and secret and may_carry_a_secret(url)):
        raise InputError(
            "CITEDESK_SMTP_TOKEN_URL must be an https:// address, "
            "and needs CITEDESK_SMTP_CLIENT_ID and CITEDESK_SMTP_CLIENT_SECRET."
        )
    form = {"grant_type": "client_credentials", "client_id": client, "client_secret": secret}
    try:
        scope = setting("CITEDESK_SMTP_SCOPE") or _SCOPE
        granted = dict(httpx.post(url, data=form | {"scope": scope}, timeout=TIMEOUT_SECONDS).json())
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, TypeError) as error:
        granted = {"error": type(error).__name__}
    if "access_token" not in granted:
        raise UnavailableError(
            f"No token was given for the mail server ({granted.get('error')}). "
            "Check CITEDESK_SMTP_TOKEN_URL, and CITEDESK_SMTP_CLIENT_SECRET, which expires."
        )
    return str(granted["access_token"])


def _message(sender: str, to: str, subject: str, body: str) -> EmailMessage:
    message = EmailMessage()
    try:
        message["To"] = Address(addr_spec=to.strip())
    except (ValueError, IndexError, HeaderParseError):
        raise InputError("That is not one e-mail address. Correct it.") from None
    message["From"], message["Subject"] = sender, " ".join(subject.split())
    message["Date"], message["Auto-Submitted"] = formatdate(usegmt=True), "auto-generated"
    message["Message-ID"] = make_msgid(domain=parseaddr(sender)[1].rpartition("@")[2])
    message.set_content(body)
    return message


def _code(error: OSError) -> int | None:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return next(code for code, _ in error.recipients.values())
    return getattr(error, "smtp_code", None)


def _may_pass(error: OSError) -> bool:
    return not isinstance(error, smtplib.SMTPNotSupportedError) and (_code(error) or 0) < 500


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:  # smtplib's errors are among these
        if isinstance(error, smtplib.SMTPRecipientsRefused) and not _may_pass(error):
            raise InputError("The mail server refused the recipient's address. Check it.") from None
        fix = "Check CITEDESK_SMTP_URL and CITEDESK_MAIL_FROM."
        if isinstance(error, smtplib.SMTPAuthenticationError):
            fix = (
                "It refused the sign-in. Check CITEDESK_SMTP_URL; Microsoft 365 needs OAuth (docs/deploy/chat-apps.md)."
            )
        cause = _code(error) or type(error).__name__
        raise UnavailableError(f"The mail server did not take the message ({cause}). {fix}") from error
