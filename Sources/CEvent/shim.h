#include <sys/types.h>
#include <sys/select.h>
#include <event2/event.h>
