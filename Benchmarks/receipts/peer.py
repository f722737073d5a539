"""The Python side of the benchmark.

peer.py sign JSON                prints a root, then a JWS under a chain with Apple's curves
peer.py time ROOT JWS BUNDLE_ID  prints the nanoseconds that Apple's library takes to verify it

ROOT is a DER certificate in base64.
"""

import base64
import datetime
import json
import sys
import time

import jwt
from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.signed_data_verifier import SignedDataVerifier
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

CALLS_PER_BATCH = 10
BATCHES = 5


def name(role: str) -> x509.Name:
    # Padded so that the header is about as long as Apple's.
    return x509.Name.from_rfc4514_string(f"CN={role},OU={'u' * 60},O={'o' * 60},C=US")


def certify(
    role: str,
    key: EllipticCurvePrivateKey,
    issuer: str,
    issuer_key: EllipticCurvePrivateKey,
    marker: str | None,
) -> str:
    is_ca = role != "Leaf"
    builder = (
        x509.CertificateBuilder()
        .subject_name(name(role))
        .issuer_name(name(issuer))
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC))
        .not_valid_after(datetime.datetime(2049, 1, 1, tzinfo=datetime.UTC))
        .add_extension(x509.BasicConstraints(is_ca, None), critical=True)
        .add_extension(
            x509.KeyUsage(not is_ca, False, False, False, False, is_ca, is_ca, False, False),
            critical=True,
        )
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False)
        .add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer_key.public_key()), False
        )
    )
    if marker:
        extension = x509.UnrecognizedExtension(x509.ObjectIdentifier(marker), b"\x05\x00")
        builder = builder.add_extension(extension, critical=False)
    der = builder.sign(issuer_key, hashes.SHA384()).public_bytes(serialization.Encoding.DER)
    return base64.b64encode(der).decode()


def sign(payload: str) -> None:
    root, middle = (ec.generate_private_key(ec.SECP384R1()) for _ in range(2))
    leaf = ec.generate_private_key(ec.SECP256R1())
    chain = [
        certify("Leaf", leaf, "Intermediate", middle, "1.2.840.113635.100.6.11.1"),
        certify("Intermediate", middle, "Root", root, "1.2.840.113635.100.6.2.1"),
        certify("Root", root, "Root", root, None),
    ]
    print(chain[2])
    print(jwt.encode(json.loads(payload), leaf, "ES256", headers={"x5c": chain}))


def measure(root: str, jws: str, bundle_id: str) -> None:
    verifier = SignedDataVerifier([base64.b64decode(root)], False, Environment.SANDBOX, bundle_id)

    def batch() -> float:
        start = time.thread_time_ns()
        for _ in range(CALLS_PER_BATCH):
            verifier.verify_and_decode_signed_transaction(jws)
        return (time.thread_time_ns() - start) / CALLS_PER_BATCH

    print(min(batch() for _ in range(BATCHES)))


if __name__ == "__main__":
    if sys.argv[1] == "sign":
        sign(sys.argv[2])
    else:
        measure(*sys.argv[2:])
