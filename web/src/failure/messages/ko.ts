import type en from './en';

export default {
  altered: '서버로 전송되는 도중에 파일이 달라졌습니다. 다시 업로드해 주세요.',
  empty: '내용이 없는 빈 파일입니다.',
  not_media: '사진이나 동영상 파일이 아닙니다.',
  truncated: '파일이 중간에 잘려 있습니다.',
  damaged: '파일이 손상되었거나 표시할 수 없는 형식입니다.',
  no_picture: '화면이 없는 파일입니다. 녹음 파일일 수 있습니다.',
  no_clip: '이 사진에는 재생할 영상이 없습니다.',
  too_large: '이 서버에서 표시하기에는 너무 큰 파일입니다.',
  crashed: '파일을 읽지 못했습니다. 손상된 것으로 보입니다.',

  missing_decoder: '이 형식을 읽는 프로그램이 서버에 없습니다.',
  out_of_memory: '이 파일을 처리하기에는 서버의 메모리가 부족합니다.',
  killed: '서버에서 파일을 처리하던 작업이 중단되었습니다.',
  too_slow: '서버가 파일을 읽는 데 너무 오래 걸렸습니다.',
  server_died: '이 파일을 처리할 때마다 서버가 멈췄습니다.',

  other: '표시할 수 없는 파일입니다.',
} satisfies typeof en;
