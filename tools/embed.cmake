# usage: cmake -DINPUT=file -DOUTPUT=file.c -DNAME=SYMBOL -P embed.cmake
# Turns a text file into a C string.
file(READ "${INPUT}" digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE "${OUTPUT}" "const unsigned char ${NAME}[] = {${bytes} 0};\n")
