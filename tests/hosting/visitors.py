"""A browser without the browser: cookies, forms and the socket, over real connections to loopback."""

import re
import secrets
import socket
from urllib.parse import urlencode, urlsplit

import httpx
from websockets.sync.client import connect

# A browser sends no pings, and answers the server's however many messages wait to be read.
LIKE_A_BROWSER = {"ping_interval": None, "max_queue": None}


class Visitor:
    """Connects to `port` on the loopback address `via`, and believes itself at `address`."""

    def __init__(self, port, address=None, *, tls=None, headers=None, source="127.0.0.1", via="127.0.0.1"):
        self.via, self.port, self.tls, self.cookies = via, port, tls, {}
        self.address = address or f"http://127.0.0.1:{port}"
        self._site = urlsplit(self.address)
        self._client = httpx.Client(
            base_url=f"{'https' if tls else 'http'}://{via}:{port}",
            headers={"Host": self._site.netloc, **(headers or {})},
            transport=httpx.HTTPTransport(verify=tls or False, local_address=source),
            trust_env=False,
            timeout=60,
        )

    def request(self, method, path, headers=None, **options):
        sent = {"Cookie": self._cookie()}
        if method == "POST":
            token = self.cookies.get("csrftoken", "")
            sent |= {"Origin": self.address, "X-CSRFToken": token, "Tablee-Key": secrets.token_hex(8)}
        sni = {"sni_hostname": self._site.hostname}
        response = self._client.request(
            method, path, headers=sent | (headers or {}), extensions=sni, **options
        )
        for cookie in response.headers.get_list("set-cookie"):
            self.cookies.update([cookie.split(";")[0].split("=", 1)])
        return response

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, headers=None, **form):
        return self.request("POST", path, headers, data=form)

    def enter(self, link):
        path = urlsplit(link).path
        assert "Entrer" in self.get(path).text
        self.seat = self.post(path).headers["location"]
        self.page = self.get(self.seat)
        assert self.page.status_code == 200
        return self

    @property
    def pj(self):
        return int(re.search(r"pj-(\d+)-roll", self.page.text)[1])

    def roll(self, key=None):
        headers = {"HX-Request": "true"} | ({"Tablee-Key": key} if key else {})
        return self.post(f"{self.seat}pj-{self.pj}-roll", headers, move="attribute", attribute="SOL")

    def listen(self, origin=None, since=0, screen="mc", **query):
        query = urlencode({"screen": screen, "since": since, **query})
        return connect(
            f"{'wss' if self.tls else 'ws'}://{self._site.netloc}{self.seat}live?{query}",
            sock=socket.create_connection((self.via, self.port)),
            ssl=self.tls,
            origin=origin or self.address,
            additional_headers={"Cookie": self._cookie()},
            proxy=None,
            **LIKE_A_BROWSER,
        )

    def _cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())


def assert_a_roll_is_seen_live(mc, player):
    page = mc.get(f"{mc.seat}updates").text
    with mc.listen(since=re.search(r'data-entry="(\d+)"', page)[1]) as line:
        line.recv(30)
        card = player.roll().headers["Tablee-Done"]
        news = next(filter(None, (line.recv(30) for _ in range(5))))
        assert f'data-ref="{card}"' in news, news
