package protocol

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Proof shows that its maker knows secret without giving it away. The role keeps one side's proof from being
// played back as the other's, and the port keeps a stranger on another port from relaying it.
func Proof(secret, role string, port int, nonces string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "%s %d %s", role, port, nonces)
	return hex.EncodeToString(mac.Sum(nil))
}

// SameSecret compares in constant time.
func SameSecret(a, b string) bool { return hmac.Equal([]byte(a), []byte(b)) }
