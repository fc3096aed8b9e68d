#pragma once
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>

// A decoder, and for a video the container that feeds it. Functions that return an int return FFmpeg's error codes.
typedef struct {
	AVCodecContext *decoder;
	AVPacket *packet;
	AVFrame *frame;
	AVIOContext *input;
	AVFormatContext *container;
	AVStream *video, *audio;
	int awaiting_key;
} session;

enum {
	NEEDS_INPUT = AVERROR(EAGAIN),
	NO_MEMORY = AVERROR(ENOMEM),
	ENDED = AVERROR_EOF,
	NO_DECODER = AVERROR_DECODER_NOT_FOUND,
	NO_PICTURE = AVERROR_STREAM_NOT_FOUND,
};

int load_decoders(void);
int load_containers(void);
int has_decoder(enum AVCodecID id);
void describe_error(int code, char *text, size_t size);

session *new_session(void);
void free_session(session *s);
int open_decoder(session *s, enum AVCodecID codec, const void *setup, int size, int threads, int64_t max_pixels);
int send_data(session *s, const void *data, int size);
int receive_frame(session *s);

const AVPixFmtDescriptor *frame_layout(session *s);
int frame_interlaced(session *s);
int frame_to_rgba(session *s, uint8_t *out, int stride);

int open_container(session *s, uintptr_t source, const char *demuxer, int probe);
int next_frame(session *s);
int seek_frame(session *s, int64_t timestamp);
int64_t last_timestamp(session *s);
const int32_t *display_matrix(session *s);
int needs_dolby_vision(session *s);
AVRational pixel_shape(session *s);
const char *codec_name(AVStream *stream);
const AVDictionaryEntry *next_tag(const AVDictionary *tags, const AVDictionaryEntry *previous);
