import './style.css';

export { Checks } from './checks.tsx';
export { hasChange, Review } from './review.tsx';
