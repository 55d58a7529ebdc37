#include <string.h>

unsigned checksum(const unsigned char* data, unsigned size);

/* A packet is 'P', a length, and a name of that length. The check of the length is off by one. */
int parse(const unsigned char* packet) {
  char name[8];
  unsigned length = packet[1];
  if (packet[0] != 'P' || checksum(packet, 16) != 0xc0ffee) return -1;
  if (length > sizeof name) return -2;
  memcpy(name, packet + 2, length);
  name[length] = 0;
  return (int)strlen(name);
}
