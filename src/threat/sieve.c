#include "threat/sieve.h"

#include "base/bytes.h"
#include "base/str.h"

enum { FIRST_WIDE_LEAD = 0xE2 };

ByteClasses classify_block_portably(const char *block)
{
    ByteClasses classes = {0};
    for (unsigned i = 0; i < SIEVE_BLOCK; i++) {
        char c = block[i];
        classes.alnum |= (uint32_t)is_alnum(c) << i;
        classes.base64 |= (uint32_t)(is_alnum(c) || c == '+' || c == '/') << i;
        classes.wide_lead |= (uint32_t)((unsigned char)c >= FIRST_WIDE_LEAD) << i;
    }
    return classes;
}

#ifdef HAS_BYTE_VECTORS

ByteClasses classify_block(const char *block)
{
    ByteClasses classes = {0};
    for (unsigned at = 0; at < SIEVE_BLOCK; at += sizeof(Bytes)) {
        Bytes bytes = bytes_at(block + at);
        Bytes alnum = (Bytes)((bytes | 0x20) - 'a' < 26) | (Bytes)(bytes - '0' < 10);
        classes.alnum |= mask_of(alnum) << at;
        classes.base64 |= mask_of(alnum | (Bytes)(bytes == '+') | (Bytes)(bytes == '/')) << at;
        classes.wide_lead |= mask_of((Bytes)(bytes >= FIRST_WIDE_LEAD)) << at;
    }
    return classes;
}

#else

ByteClasses classify_block(const char *block)
{
    return classify_block_portably(block);
}

#endif
