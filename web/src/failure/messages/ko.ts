import type en from './en';

export default {
  altered: '서버로 전송되는 도중에 파일이 달라졌습니다. 다시 업로드해 주세요.',
  truncated: '파일이 중간에 잘려 있습니다.',
  damaged: '파일이 손상되었거나 표시할 수 없는 형식입니다.',
  notAMedium: '사진이나 동영상 파일이 아닙니다.',
  tooLarge: '이 서버에서 표시하기에는 너무 큰 파일입니다.',
  tooSlow: '서버가 파일을 읽는 데 너무 오래 걸렸습니다.',
  missingProgram: '이 형식을 읽는 프로그램이 서버에 없습니다.',
  other: '표시할 수 없는 파일입니다.',
} satisfies typeof en;
