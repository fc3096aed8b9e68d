import type en from './en';

export default {
  back: '뒤로',
  cancel: '취소',
  close: '닫기',
  failed: '불러오지 못했습니다',
  loading: '불러오는 중',
  more: '더보기',
  retry: '다시 시도',
  save: '저장',
  showPassword: '비밀번호 표시',
  undo: '실행 취소',
  waiting: '요청을 보냈습니다. 서버의 응답을 기다리는 중…',
  changedMeanwhile: '방금 내용이 바뀌어 실행하지 않았습니다. 다시 읽어 보고 진행해 주세요.',
  invalid: {
    missing: '입력해 주세요.',
    email: '이메일 주소 형식이 아닙니다.',
    short: (least) => `${least.toLocaleString('ko')}자 이상 입력해 주세요.`,
    long: (most) => `${most.toLocaleString('ko')}자 이하로 입력해 주세요.`,
    low: (least) => `${least} 이상이어야 합니다.`,
    high: (most) => `${most} 이하여야 합니다.`,
    early: (first) => `${first} 또는 그 이후로 정해 주세요.`,
    late: (last) => `${last} 또는 그 이전으로 정해 주세요.`,
    other: '덜 입력되었거나 사용할 수 없는 값입니다.',
  },
} satisfies typeof en;
