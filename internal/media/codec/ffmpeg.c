#include "ffmpeg.h"

#include <libavutil/dovi_meta.h>
#include <libswscale/swscale.h>

#include "_cgo_export.h"
#include "library.h"

#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
#define STREAM_SIDE_DATA(F)
#else
#define STREAM_SIDE_DATA(F) F(av_stream_get_side_data)
#endif

#define DECODING(F) \
	F(av_log_set_level) F(av_strerror) F(av_malloc) F(av_mallocz) F(av_freep) F(av_dict_set) F(av_dict_get) F(av_dict_free) \
	F(av_frame_alloc) F(av_frame_free) F(av_pix_fmt_desc_get) F(av_packet_alloc) F(av_packet_free) F(av_new_packet) \
	F(av_packet_unref) F(avcodec_find_decoder) F(avcodec_get_name) F(avcodec_alloc_context3) F(avcodec_free_context) \
	F(avcodec_parameters_to_context) F(avcodec_open2) F(avcodec_send_packet) F(avcodec_receive_frame) F(avcodec_flush_buffers)
#define SCALING(F) F(sws_getContext) F(sws_scale) F(sws_freeContext)
#define CONTAINERS(F) \
	F(avio_alloc_context) F(avio_context_free) F(avformat_alloc_context) F(av_find_input_format) F(avformat_open_input) \
	F(avformat_find_stream_info) F(avformat_close_input) F(av_read_frame) F(av_seek_frame) F(av_guess_sample_aspect_ratio) \
	STREAM_SIDE_DATA(F)

static struct { DECODING(DECLARE) SCALING(DECLARE) CONTAINERS(DECLARE) } lib;

int load_decoders(void) {
	void *library = open_library("avcodec", LIBAVCODEC_VERSION_MAJOR);
	DECODING(RESOLVE)
	library = open_library("swscale", LIBSWSCALE_VERSION_MAJOR);
	SCALING(RESOLVE)
	lib.av_log_set_level(AV_LOG_QUIET);
	return 1;
}

int load_containers(void) {
	void *library = open_library("avformat", LIBAVFORMAT_VERSION_MAJOR);
	CONTAINERS(RESOLVE)
	return 1;
}

int has_decoder(enum AVCodecID id) { return lib.avcodec_find_decoder(id) != NULL; }

void describe_error(int code, char *text, size_t size) { lib.av_strerror(code, text, size); }

session *new_session(void) {
	session *s = calloc(1, sizeof *s);
	if (!s || !(s->packet = lib.av_packet_alloc()) || !(s->frame = lib.av_frame_alloc())) abort();
	return s;
}

void free_session(session *s) {
	lib.avcodec_free_context(&s->decoder);
	lib.av_packet_free(&s->packet);
	lib.av_frame_free(&s->frame);
	if (s->input) {
		lib.avformat_close_input(&s->container);
		lib.av_freep(&s->input->buffer);
		lib.avio_context_free(&s->input);
	}
	free(s);
}

int open_decoder(session *s, enum AVCodecID id, const void *setup, int size, int threads, int64_t max_pixels) {
	const AVCodec *codec = lib.avcodec_find_decoder(id);
	if (!codec) return NO_DECODER;
	AVCodecContext *decoder = s->decoder = lib.avcodec_alloc_context3(codec);
	if (!decoder) return AVERROR(ENOMEM);
	if (s->video) {
		int status = lib.avcodec_parameters_to_context(decoder, s->video->codecpar);
		if (status < 0) return status;
		decoder->pkt_timebase = s->video->time_base;
		decoder->thread_type = FF_THREAD_SLICE; // threads by frame would decode frames that nobody wants
	} else if (size > 0) {
		if (!(decoder->extradata = lib.av_mallocz(size + AV_INPUT_BUFFER_PADDING_SIZE))) return AVERROR(ENOMEM);
		memcpy(decoder->extradata, setup, size);
		decoder->extradata_size = size;
	}
	decoder->thread_count = threads;
	decoder->max_pixels = max_pixels;
	return lib.avcodec_open2(decoder, codec, NULL);
}

// No data means that no more will come.
int send_data(session *s, const void *data, int size) {
	if (!data) return lib.avcodec_send_packet(s->decoder, NULL);
	int status = lib.av_new_packet(s->packet, size);
	if (status < 0) return status;
	memcpy(s->packet->data, data, size);
	status = lib.avcodec_send_packet(s->decoder, s->packet);
	lib.av_packet_unref(s->packet);
	return status;
}

int receive_frame(session *s) { return lib.avcodec_receive_frame(s->decoder, s->frame); }

const AVPixFmtDescriptor *frame_layout(session *s) { return lib.av_pix_fmt_desc_get(s->frame->format); }

int frame_interlaced(session *s) {
#ifdef AV_FRAME_FLAG_INTERLACED
	return s->frame->flags & AV_FRAME_FLAG_INTERLACED;
#else
	return s->frame->interlaced_frame;
#endif
}

int frame_to_rgba(session *s, uint8_t *out, int stride) {
	AVFrame *f = s->frame;
	struct SwsContext *scaler = lib.sws_getContext(f->width, f->height, f->format, f->width, f->height, AV_PIX_FMT_RGBA,
		SWS_BILINEAR | SWS_FULL_CHR_H_INT, NULL, NULL, NULL);
	if (!scaler) return AVERROR(EINVAL);
	int status = lib.sws_scale(scaler, (const uint8_t *const *)f->data, f->linesize, 0, f->height, (uint8_t *[4]){out}, (int[4]){stride});
	lib.sws_freeContext(scaler);
	return status;
}

static int read_source(void *source, uint8_t *buffer, int size) {
	int n = albumenRead((uintptr_t)source, buffer, size);
	return n > 0 ? n : AVERROR_EOF;
}

static int64_t seek_source(void *source, int64_t offset, int whence) {
	return albumenSeek((uintptr_t)source, offset, whence & ~AVSEEK_FORCE);
}

static int refuse_to_open(AVFormatContext *container, AVIOContext **io, const char *url, int flags, AVDictionary **options) {
	return AVERROR(EPERM);
}

// Picks the first video that is no cover picture, and the first sound that can be decoded, unless others are the default.
static void pick_streams(session *s) {
	for (unsigned i = 0; i < s->container->nb_streams; i++) {
		AVStream *stream = s->container->streams[i], **slot = NULL;
		enum AVMediaType type = stream->codecpar->codec_type;
		if (type == AVMEDIA_TYPE_VIDEO && !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC)) slot = &s->video;
		if (type == AVMEDIA_TYPE_AUDIO && lib.avcodec_find_decoder(stream->codecpar->codec_id)) slot = &s->audio;
		if (slot && (!*slot || (stream->disposition & ~(*slot)->disposition & AV_DISPOSITION_DEFAULT))) *slot = stream;
	}
	for (unsigned i = 0; i < s->container->nb_streams; i++) {
		if (s->container->streams[i] != s->video) s->container->streams[i]->discard = AVDISCARD_ALL;
	}
}

// The demuxer is named, not guessed, and can read nothing but the source.
int open_container(session *s, uintptr_t source, const char *demuxer, int probe) {
	enum { BUFFER_SIZE = 64 << 10 };
	const AVInputFormat *format = lib.av_find_input_format(demuxer);
	if (!format) return AVERROR_DEMUXER_NOT_FOUND;
	uint8_t *buffer = lib.av_malloc(BUFFER_SIZE);
	if (!buffer || !(s->input = lib.avio_alloc_context(buffer, BUFFER_SIZE, 0, (void *)source, read_source, NULL, seek_source)) ||
		!(s->container = lib.avformat_alloc_context())) return AVERROR(ENOMEM);
	s->container->pb = s->input;
	s->container->io_open = refuse_to_open;
	AVDictionary *options = NULL;
	lib.av_dict_set(&options, "protocol_whitelist", "none", 0);
	int status = lib.avformat_open_input(&s->container, "", format, &options);
	lib.av_dict_free(&options);
	if (status >= 0 && probe) status = lib.avformat_find_stream_info(s->container, NULL);
	if (status < 0) return status;
	pick_streams(s);
	return s->video ? 0 : NO_PICTURE;
}

// Decodes up to the next frame of the video, stepping over damaged packets.
int next_frame(session *s) {
	enum { MAX_PACKETS = 2000, MAX_BEFORE_KEY = 600 };
	for (int packets = 0; packets < MAX_PACKETS;) {
		int status = receive_frame(s);
		if (status >= 0 || status == ENDED || status == AVERROR(ENOMEM)) return status;
		if (lib.av_read_frame(s->container, s->packet) < 0) {
			lib.avcodec_send_packet(s->decoder, NULL);
			packets++;
			continue;
		}
		if (s->packet->stream_index == s->video->index) {
			if (++packets > MAX_BEFORE_KEY || s->packet->flags & AV_PKT_FLAG_KEY) s->awaiting_key = 0;
			if (!s->awaiting_key && s->packet->size > 0) status = lib.avcodec_send_packet(s->decoder, s->packet);
		}
		lib.av_packet_unref(s->packet);
		if (status == AVERROR(ENOMEM)) return status;
	}
	return AVERROR_INVALIDDATA;
}

// Goes to the last key frame up to a time, or in a transport stream to the first after it.
int seek_frame(session *s, int64_t timestamp) {
	int status = lib.av_seek_frame(s->container, s->video->index, timestamp, AVSEEK_FLAG_BACKWARD);
	if (status < 0) return status;
	lib.avcodec_flush_buffers(s->decoder);
	s->awaiting_key = 1;
	return 0;
}

// Reads to the end without decoding, and returns when the last frame ends.
int64_t last_timestamp(session *s) {
	int64_t last = 0;
	for (; lib.av_read_frame(s->container, s->packet) >= 0; lib.av_packet_unref(s->packet)) {
		if (s->packet->stream_index == s->video->index && s->packet->pts > last) last = s->packet->pts + s->packet->duration;
	}
	return last;
}

// Returns what the container says of the video, if it says at least so many bytes of that type.
static const uint8_t *side_data(session *s, enum AVPacketSideDataType type, size_t least) {
	size_t size = 0;
	const uint8_t *data = NULL;
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
	for (int i = 0; i < s->video->codecpar->nb_coded_side_data; i++) {
		const AVPacketSideData *side = &s->video->codecpar->coded_side_data[i];
		if (side->type == type) data = side->data, size = side->size;
	}
#else
	data = lib.av_stream_get_side_data(s->video, type, &size);
#endif
	return size >= least ? data : NULL;
}

const int32_t *display_matrix(session *s) { return (const int32_t *)side_data(s, AV_PKT_DATA_DISPLAYMATRIX, 9 * sizeof(int32_t)); }

// Profile 5 has no picture for other players underneath. Nor have its later kin, profiles 10 and 20, if they name no such picture.
int needs_dolby_vision(session *s) {
	const AVDOVIDecoderConfigurationRecord *record = (const void *)side_data(s, AV_PKT_DATA_DOVI_CONF, 8);
	return record && (record->dv_profile == 5 || (record->dv_profile >= 10 && record->dv_bl_signal_compatibility_id == 0));
}

AVRational pixel_shape(session *s) { return lib.av_guess_sample_aspect_ratio(s->container, s->video, s->frame); }

const char *codec_name(AVStream *stream) { return lib.avcodec_get_name(stream->codecpar->codec_id); }

const AVDictionaryEntry *next_tag(const AVDictionary *tags, const AVDictionaryEntry *previous) {
	return lib.av_dict_get(tags, "", previous, AV_DICT_IGNORE_SUFFIX);
}
