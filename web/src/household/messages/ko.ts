import type en from './en';

export default {
  whose: '누구의 사진',
  chosen: (choice) => `누구의 사진: ${choice}`,
  choices: { both: '모두', mine: '내 사진', theirs: '공유받은 사진' },
  someoneElses: '다른 사람의 사진',
  ownedBy: (name) => `${name}님의 사진`,
  nothingOfTheirs: '공유받은 사진이 여기에는 없습니다',
  nothingOfTheirsText: '파트너와 공유 앨범의 사진만 보고 있습니다.',
  showBoth: '내 사진도 보기',
} satisfies typeof en;
