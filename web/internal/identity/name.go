package identity

import (
	"fmt"
	"hash/fnv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	maxName         = 24
	maxTitle        = 60
	maxAnnouncement = 300
)

// CleanName returns a typed name as it will be shown, or "" if it shows nothing.
// Characters that show nothing are dropped, so they cannot tell two names apart.
func CleanName(typed string) (string, error) { return clean(typed, "name", maxName) }

// CleanTitle is CleanName for the title of a group.
func CleanTitle(typed string) (string, error) { return clean(typed, "title", maxTitle) }

// CleanAnnouncement is CleanName for the operator's announcement.
func CleanAnnouncement(typed string) (string, error) { return clean(typed, "text", maxAnnouncement) }

func clean(typed, what string, most int) (string, error) {
	// Normalising comes first because what is dropped depends on its neighbours, and
	// again last because dropping can bring a letter and its accent together.
	visible := dropInvisible(norm.NFC.String(typed))
	name := norm.NFC.String(strings.Join(strings.Fields(visible), " "))
	if n := utf8.RuneCountInString(name); n > most {
		return "", fmt.Errorf("a %s has at most %d characters, and this one has %d", what, most, n)
	}
	return name, nil
}

// Changing either list would rename every player.
var (
	qualities = strings.Fields(`
		Bold Brave Bright Calm Careful Cheery Clever Cosy Curious Daring Eager Fair Fearless Friendly Gentle Glad
		Golden Grand Happy Hardy Honest Jolly Keen Kind Lively Loyal Lucky Merry Mighty Nimble Noble Patient
		Plucky Polite Proud Quick Quiet Ready Sharp Silver Smart Snowy Speedy Steady Sunny Swift Wise Witty`)
	creatures = strings.Fields(`
		Albatross Badger Bellbird Cricket Dolphin Dotterel Dragonfly Eagle Falcon Fantail Finch Gannet Gecko Godwit
		Heron Kea Kestrel Kingfisher Kiwi Lark Marlin Morepork Octopus Orca Otter Owl Panda Parakeet Penguin Petrel
		Plover Puffin Robin Seahorse Seal Skink Sparrow Starfish Swan Tern Tuatara Turtle Weka Wren`)
)

// GeneratedName returns the name that a player has until they choose one, and
// that strangers see.
func GeneratedName(playerID string) string {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(playerID)) // never fails
	n := int(hash.Sum32() >> 1)
	return qualities[n%len(qualities)] + " " + creatures[n/len(qualities)%len(creatures)]
}
