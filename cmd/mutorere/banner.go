package main

import (
	"net"
	"strconv"
)

// banner says where to point a browser: on this machine and, if the server
// listens on every interface, on others in the same home or school.
func banner(listening *net.TCPAddr, interfaces []net.Addr) string {
	line := func(words string, ip net.IP) string {
		return words + " http://" + net.JoinHostPort(ip.String(), strconv.Itoa(listening.Port)) + "\n"
	}
	const play = "Play Mū Tōrere at"
	if !listening.IP.IsUnspecified() {
		return line(play, listening.IP)
	}
	text := line(play, net.IPv4(127, 0, 0, 1))
	for _, addr := range interfaces {
		if network, ok := addr.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsPrivate() {
			text += line("On your network:", network.IP)
		}
	}
	return text
}
