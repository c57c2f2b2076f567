import './style.css';

export { CheckList, Checks } from './checks.tsx';
export { Review } from './review.tsx';
