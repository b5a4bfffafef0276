# Writes the file INPUT to OUTPUT as a C initialiser: its length, then little-endian 64-bit words.
# Words compile several times faster than bytes, and MSVC limits the length of a string.

file(SIZE "${INPUT}" length)
file(READ "${INPUT}" digits HEX)
math(EXPR spare_bytes "(8 - ${length} % 8) % 8")
string(REPEAT "00" ${spare_bytes} padding)
string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "0x\\8\\7\\6\\5\\4\\3\\2\\1,\n"
  words "${digits}${padding}")
file(WRITE "${OUTPUT}" "${length},\n${words}")
