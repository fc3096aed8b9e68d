import type { VisitedPlace } from '../api/client';
import { countryOf } from './names';

/** Towns of one name in one country are told apart by their regions. */
export function cardsOf(places: VisitedPlace[]) {
  const nameOf = ({ city, countryCode }: VisitedPlace) => `${city} ${countryCode}`;
  const names = places.map(nameOf);
  return places.map((place) => {
    const hasNamesake = names.indexOf(nameOf(place)) !== names.lastIndexOf(nameOf(place));
    const where = (hasNamesake && place.region) || countryOf(place);
    return {
      href: `/search?${new URLSearchParams({ placeId: place.id, place: `${place.city}, ${where}` })}`,
      title: place.city,
      text: where,
      count: place.count,
      cover: place.cover,
    };
  });
}
