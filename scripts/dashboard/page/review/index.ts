import './markdown.css';
import './style.css';

export { CheckList, Checks } from './checks.tsx';
export { Markdown } from './markdown.tsx';
export { Review } from './review.tsx';
