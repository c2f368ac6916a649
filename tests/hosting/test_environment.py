import pytest

from sheets.forms.entrance import PassphraseForm
from sheets.hosting import environment, folder, release, static_files
from sheets.hosting.problem import Problem


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://tablee.example.org", "https://tablee.example.org"),
        (" HTTPS://Tablee.Example.org:443/\r", "https://tablee.example.org"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("https://tablée.example", "https://xn--table-esa.example"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("", ""),
    ],
)
def test_the_public_address_is_read_as_a_browser_writes_it(monkeypatch, typed, origin):
    monkeypatch.setenv("TABLEE_PUBLIC_URL", typed)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    ("name", "read", "values"),
    [
        (
            "TABLEE_PUBLIC_URL",
            environment.public_url,
            "a.org ftp://a.org https:// https://a.org/jeu https://a.org:x https://a.org?x https://me@a.org "
            "https://*.a.org https://[ https://a..org",
        ),
        ("TABLEE_PORT", environment.port, "http -1 65536 80.5 ² 99999999999999999999"),
        ("TABLEE_PROXY", environment.proxies, "* caddy 10.0.0.1/8 127.0.0.1,nope"),
        ("TABLEE_RATE_FACTOR", environment.rate_factor, "0 off"),
        ("TABLEE_DISCORD", environment.discord, "0 non"),
        ("TABLEE_DISCORD_URL", environment.discord_url, "a.org https://a.org/api/webhooks/1/s3cret"),
        (
            "DATABASE_URL",
            lambda: environment.database(None),
            "nonsense mysql://me:s3cret@db/x postgresql://me:s3cret@db:x/y postgresql://db sqlite:///x",
        ),
    ],
)
def test_a_malformed_setting_is_named_and_no_password_is_shown(monkeypatch, name, read, values):
    for value in values.split():
        monkeypatch.setenv(name, value)
        with pytest.raises(Problem, match=name) as refusal:
            read()
        assert "s3cret" not in str(refusal.value)


def test_the_secret_key_is_private_and_lasts(tmp_path):
    key = folder.secret_key(tmp_path / "new" / "data")
    assert folder.secret_key(tmp_path / "new" / "data") == key != folder.secret_key(tmp_path / "other")
    assert (tmp_path / "new/data/secret-key").stat().st_mode & 0o077 == 0


def test_an_emptied_secret_key_is_made_again(tmp_path):
    (tmp_path / "secret-key").touch()
    assert len(folder.secret_key(tmp_path)) >= 50


def test_the_release_follows_contents_and_names_but_not_caches(tmp_path):
    seen = [release.fingerprint(tmp_path)]
    for text in ("one", "two"):
        (tmp_path / "a.js").write_text(text)
        seen.append(release.fingerprint(tmp_path))
    (tmp_path / "a.js").rename(tmp_path / "b.js")
    seen.append(release.fingerprint(tmp_path))
    assert len(set(seen)) == 4
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "__pycache__/a.pyc").touch()
    assert release.fingerprint(tmp_path) == seen[-1]


def test_upgrades_do_not_pile_up_static_files(tmp_path):
    for number in range(5):
        static_files.collect(tmp_path / "static" / str(number))
    assert len(list((tmp_path / "static").iterdir())) == static_files.KEPT_RELEASES
    assert (tmp_path / "static/4").is_dir()


def test_a_passphrase_forgives_a_phones_keyboard_and_nothing_else(settings):
    def accepts(text):
        return PassphraseForm({"passphrase": text}).is_valid()

    assert not PassphraseForm().fields
    assert accepts("")
    settings.PASSPHRASE = "l'éther bleu"
    assert accepts(" L’e\u0301ther\u00a0bleu ")
    assert not any(map(accepts, ["", "l'éther", "l'éther bleue", "\ud800"]))
