package terminal

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// maxPlayers is how many copies of the program get a lasting player each.
const maxPlayers = 16

// identity returns the token with which this user plays on a server, so that a
// seat survives the program. A copy that runs beside another is another player,
// so that two terminals can play each other. release ends this copy's claim.
func identity(folder, server string) (token string, release func(), err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", nil, err
	}
	for n := 1; n <= maxPlayers; n++ {
		path := filepath.Join(folder, fmt.Sprint("player-", n))
		lock := flock.New(path + ".lock")
		if free, err := lock.TryLock(); err != nil {
			return "", nil, err
		} else if !free {
			continue
		}
		secret, err := os.ReadFile(path)
		if os.IsNotExist(err) || err == nil && len(secret) == 0 {
			secret = []byte(rand.Text())
			err = os.WriteFile(path, secret, 0o600)
		}
		if err != nil {
			lock.Close()
			return "", nil, err
		}
		// Each server gets its own token, so none can pose as the player on another.
		mac := hmac.New(sha256.New, secret)
		mac.Write([]byte(server))
		return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)), func() { lock.Close() }, nil
	}
	return "", nil, fmt.Errorf("%d copies are running already", maxPlayers)
}
